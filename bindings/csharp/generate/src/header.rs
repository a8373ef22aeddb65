//! The C header as C#. It reads only the forms that cbindgen writes.

use crate::{pascal, summary};

/// The C types that users see, with their names in C#. The other structs are internal to the class `Native`.
const PUBLIC: [(&str, &str); 11] = [
    ("Action", "StepAction"),
    ("Error", "ErrorCode"),
    ("Event", "SearchEvent"),
    ("EventKind", "SearchEventKind"),
    ("Link", "Link"),
    ("Point", "Cell"),
    ("Position", "Position"),
    ("Reached", "Reached"),
    ("Status", "SearchStatus"),
    ("Unit", "CrowdUnit"),
    ("UnitStatus", "UnitStatus"),
];

/// The calls of a plain query. Each has a second form that takes a pointer for this handle, which a caller may use
/// when no other thread can free it. Guarding a handle takes two atomic operations.
const UNGUARDED: [(&str, &str); 2] = [("gridleap_find", "Finder"), ("gridleap_path_cells", "Path")];

const PRIMITIVES: [(&str, &str); 10] = [
    ("bool", "Flag"),
    ("char", "byte"),
    ("double", "double"),
    ("int32_t", "int"),
    ("int64_t", "long"),
    ("size_t", "nuint"),
    ("uint8_t", "byte"),
    ("uint32_t", "uint"),
    ("uint64_t", "ulong"),
    ("void", "void"),
];

fn look_up(table: &[(&str, &'static str)], name: &str) -> Option<&'static str> {
    table.iter().find(|row| row.0 == name).map(|row| row.1)
}

/// A field, a parameter or a function's result, such as `const struct GridleapMap *map`.
struct Declared<'a> {
    /// Without the prefix.
    base: &'a str,
    pointers: usize,
    name: &'a str,
    length: Option<usize>,
}

impl<'a> Declared<'a> {
    fn parse(text: &'a str) -> Self {
        let words = text.split([' ', '*', '[', ']', ';']).filter(|word| !["", "const", "struct"].contains(word));
        let words = Vec::from_iter(words);
        let (base, length) = (words[0].trim_start_matches("Gridleap"), words.get(2).and_then(|it| it.parse().ok()));
        Self { base, pointers: text.matches('*').count(), name: words[1], length }
    }
}

#[derive(Default)]
struct Translation<'a> {
    handles: Vec<&'a str>,
    public: String,
    native: String,
}

impl<'a> Translation<'a> {
    fn raw_type(&self, declared: &Declared) -> String {
        if self.handles.contains(&declared.base) {
            return format!("IntPtr{}", "*".repeat(declared.pointers - 1));
        }
        let base = look_up(&PRIMITIVES, declared.base).or(look_up(&PUBLIC, declared.base)).unwrap_or(declared.base);
        format!("{base}{}", "*".repeat(declared.pointers))
    }

    fn parameter(&self, text: &str, is_freed: bool) -> String {
        if let Some(name) = function_pointer(text) {
            return format!("IntPtr @{name}");
        }
        let declared = Declared::parse(text);
        let name = declared.name;
        match (declared.base, declared.pointers) {
            (base, 1) if self.handles.contains(&base) && !is_freed => format!("{base}Handle @{name}"),
            ("char", 1) => format!("[MarshalAs(UnmanagedType.LPUTF8Str)] string @{name}"),
            ("bool", 0) => format!("[MarshalAs(UnmanagedType.U1)] bool @{name}"),
            _ => format!("{} @{name}", self.raw_type(&declared)),
        }
    }

    fn function(&mut self, text: &str) {
        let (head, list) = text.trim_end_matches(");").split_once('(').expect("a function has parameters");
        let (result, mut depth) = (Declared::parse(head), 0);
        let is_between = |letter| {
            depth += i32::from(letter == '(') - i32::from(letter == ')');
            letter == ',' && depth == 0
        };
        let parameters = list.split(is_between).filter(|&text| text != "void");
        let parameters = Vec::from_iter(parameters.map(|text| self.parameter(text, result.name.ends_with("_free"))));
        let declaration = format!(
            "[DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]\n\
             public static extern {} {}({});\n",
            self.raw_type(&result),
            result.name,
            parameters.join(", ")
        );
        self.native += &declaration;
        if let Some(handle) = look_up(&UNGUARDED, result.name) {
            self.native += &declaration.replace(&format!("{handle}Handle"), "IntPtr");
        }
    }

    fn handle(&mut self, name: &'a str, header: &str) {
        let is_its_free = |line: &&str| line.contains(&format!("_free(struct Gridleap{name} *"));
        let free = header.lines().find(is_its_free).and_then(|line| line.split([' ', '(']).nth(1));
        let free = free.expect("each handle can be freed");
        self.handles.push(name);
        self.public += &format!(
            "internal sealed class {name}Handle : Handle {{\n\
             public {name}Handle(IntPtr pointer, bool owns = true) : base(pointer, owns) {{ }}\n\
             protected override bool ReleaseHandle() {{ Native.{free}(handle); return true; }}\n}}\n"
        );
    }

    fn field(&self, text: &str) -> String {
        if let Some(name) = function_pointer(text) {
            return format!("public IntPtr @{name};\n");
        }
        let declared = Declared::parse(text);
        let (kind, name) = (self.raw_type(&declared), declared.name);
        match declared.length {
            None => format!("public {kind} @{name};\n"),
            // A fixed buffer holds only numbers.
            Some(length) if kind == "Flag" || kind == "Cell" => {
                (0..length).map(|place| format!("public {kind} {name}{place};\n")).collect()
            }
            Some(length) => format!("public fixed {kind} @{name}[{length}];\n"),
        }
    }

    fn structure(&mut self, about: &str, name: &str, fields: &[(String, String)]) {
        let Some(public) = look_up(&PUBLIC, name) else {
            let fields: String = fields.iter().map(|field| self.field(&field.1)).collect();
            return self.native += &format!("public struct {name} {{\n{fields}}}\n");
        };
        let field = |(about, text): &(String, String)| {
            let declared = Declared::parse(text);
            format!("{}public readonly {} {};\n", summary(about), self.raw_type(&declared), pascal(declared.name))
        };
        let fields: String = fields.iter().map(field).collect();
        self.public += &format!(
            "{}[StructLayout(LayoutKind.Sequential)]\npublic readonly partial struct {public} {{\n{fields}}}\n",
            summary(about)
        );
    }

    fn enumeration(&mut self, about: &str, name: &str, values: &[(String, String)]) {
        let value = |(about, text): &(String, String)| {
            let whole = pascal(text.trim_end_matches(','));
            format!("{}{},\n", summary(about), &whole["Gridleap".len() + name.len()..])
        };
        let (public, values) =
            (look_up(&PUBLIC, name).expect("enums are public"), String::from_iter(values.iter().map(value)));
        self.public += &format!("{}public enum {public} {{\n{values}}}\n", summary(about));
    }
}

/// The name in `result (*name)(parameters)`.
fn function_pointer(text: &str) -> Option<&str> {
    Some(text.split_once("(*")?.1.split_once(')')?.0)
}

/// Each declaration, or first or last line of a block, on one line and with the comment above it.
fn statements(header: &str) -> Vec<(String, String)> {
    let (mut statements, mut about, mut text) = (vec![], String::new(), String::new());
    for line in header.lines().map(str::trim).filter(|line| !line.starts_with(['#', ':'])) {
        if let Some(comment) = line.strip_prefix("//") {
            about += comment;
        } else if line.is_empty() || line.contains("extern \"C\"") {
            about.clear();
        } else {
            text = format!("{text} {line}").trim().into();
            if line.ends_with([';', '{']) || line.starts_with("GRIDLEAP_") {
                statements.push((std::mem::take(&mut about), std::mem::take(&mut text)));
            }
        }
    }
    statements
}

pub fn translate(header: &str) -> String {
    let (mut to, mut statements) = (Translation::default(), statements(header).into_iter());
    // A struct may point to a handle that is declared after it.
    for line in header.lines().filter(|line| line.starts_with("typedef struct") && line.ends_with(';')) {
        to.handle(line.split(' ').nth(2).expect("it has a name").trim_start_matches("Gridleap"), header);
    }
    while let Some((about, text)) = statements.next() {
        let mut members = || Vec::from_iter(statements.by_ref().take_while(|member| !member.1.starts_with('}')));
        match Vec::from_iter(text.split(' ').map(|word| word.trim_start_matches("Gridleap")))[..] {
            ["enum", name, "{"] => to.enumeration(&about, name, &members()),
            ["typedef", "struct", name, "{"] => to.structure(&about, name, &members()),
            ["typedef", ..] => {}
            _ => to.function(&text),
        }
    }
    format!("{}internal static unsafe partial class Native {{\n{}}}\n", to.public, to.native)
}
