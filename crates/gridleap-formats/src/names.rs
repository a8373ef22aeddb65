//! What the names that people give things in an editor mean.

const SOLID_WORDS: [&str; 9] =
    ["wall", "solid", "collision", "collide", "collider", "collidable", "obstacle", "blocker", "blocked"];

/// Whether a name in an editor, such as `Walls` or `Collision Layer 2`, can only mean what blocks.
pub fn sounds_solid(name: &str) -> bool {
    spells(name, &[&SOLID_WORDS, &["", "s", "layer", "object", "objects", "shapes", "boxes"]])
}

/// Whether a name, such as `Wall torches` or `TreeCollisions`, might mean what blocks.
pub fn hints_at_solid(name: &str) -> bool {
    let name = name.to_lowercase();
    SOLID_WORDS.iter().chain(&["block"]).any(|word| name.contains(word))
}

/// What an object or an entity marks.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Start,
    /// Enemies spawn too, so this is a start only where nothing else is.
    Spawn,
    Goal,
}

/// What a name such as `Player`, `spawn_point` or `Level exit 2` marks.
pub fn role(name: &str) -> Option<Role> {
    let is = |owners: &[&str], words: &[&str]| spells(name, &[owners, words, &["", "point", "position", "pos"]]);
    let anyone = ["", "player", "hero", "level"];
    [
        (is(&anyone, &["start", "starting"]) || is(&["player", "hero"], &["", "spawn"]), Role::Start),
        (is(&[""], &["spawn"]), Role::Spawn),
        (is(&anyone, &["goal", "exit", "finish", "end", "destination"]), Role::Goal),
    ]
    .into_iter()
    .find_map(|(matches, role)| matches.then_some(role))
}

/// Whether the letters of `name`, in any case, are one word from each of `parts` in turn.
fn spells(name: &str, parts: &[&[&str]]) -> bool {
    fn splits(letters: &str, parts: &[&[&str]]) -> bool {
        let [words, later @ ..] = parts else { return letters.is_empty() };
        words.iter().any(|word| letters.strip_prefix(word).is_some_and(|rest| splits(rest, later)))
    }
    splits(&name.to_lowercase().replace(|c: char| !c.is_alphabetic(), ""), parts)
}
