// Keeps the level and the settings in the browser, so that neither a reload nor another level loses them.

import type { Board } from "./board";
import { parseSettings } from "./form";
import type { Level } from "./level";
import { tell } from "./page";
import type { Settings } from "./settings";

/** Levels that were only looked at are kept apart from drawings, so that they never crowd those out. */
export type Key = [pile: "drawn" | "seen", began: number, name: string];

/** What a tab shows. Each tab has its own, and a new tab takes the last that any wrote. */
interface Bookmark {
  key: Key;
  preferences: Settings;
}

const NAME = "gridleap-playground";
const MOST_IN_A_PILE = 12;

const answer = <T>(request: IDBRequest<T>): Promise<T> =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error!);
  });

export class Shelf {
  /** Told of the drawings, newest first, when they may have changed. */
  onchange = (drawings: Key[]): void => void drawings;
  #database: IDBDatabase | undefined;
  readonly #keys = new WeakMap<Level, Key>();
  readonly #unwritten = new Set<Level>();
  #isWriting = false;
  #hasWarned = false;

  /** Gives what was last shown, as far as it can be had. Without storage, the page works all the same. */
  async open(): Promise<{ level?: Level; preferences?: Partial<Settings> }> {
    try {
      const opening = indexedDB.open(NAME);
      opening.onupgradeneeded = () => opening.result.createObjectStore("levels");
      this.#database = await answer(opening);
      this.#database.onversionchange = () => this.#database?.close();
      addEventListener("pagehide", () => this.#write());
      const own = sessionStorage.getItem(NAME);
      const { key, preferences } = JSON.parse(own ?? localStorage.getItem(NAME) ?? "") as Bookmark;
      const level = await this.take(key);
      // The tab that wrote it may still be drawing on it.
      if (level && !own) this.#keys.delete(level);
      return { level, preferences: parseSettings({ ...preferences }) };
    } catch {
      return {};
    }
  }

  async take(key: Key): Promise<Level | undefined> {
    const level = await answer(this.#store("readonly").get(key) as IDBRequest<Level | undefined>);
    if (level) this.#keys.set(level, key);
    return level;
  }

  keep({ level, preferences }: Board): void {
    const pile = level.isEdited ? "drawn" : "seen";
    if (this.#keys.get(level)?.[0] !== pile) this.#keys.set(level, [pile, Date.now(), level.name]);
    this.#unwritten.add(level);
    try {
      if (!this.#isWriting) this.#write();
      const bookmark: Bookmark = { key: this.#keys.get(level)!, preferences };
      for (const storage of [sessionStorage, localStorage]) storage.setItem(NAME, JSON.stringify(bookmark));
    } catch {
      this.#warn();
    }
  }

  /** Lists the drawings, and drops the oldest levels of a full pile. */
  async tidy(): Promise<void> {
    if (!this.#database) return;
    const store = this.#store("readwrite");
    const keys = ((await answer(store.getAllKeys())) as Key[]).reverse();
    const [drawn, seen] = ["drawn", "seen"].map((pile) => keys.filter((key) => key[0] === pile));
    for (const key of [drawn, seen].flatMap((pile) => pile.splice(MOST_IN_A_PILE))) store.delete(key);
    this.onchange(drawn);
  }

  #store(mode: IDBTransactionMode): IDBObjectStore {
    return this.#database!.transaction("levels", mode).objectStore("levels");
  }

  /** A large level is slow to write, so the changes made meanwhile wait for one more writing. */
  #write(): void {
    this.#isWriting = this.#unwritten.size > 0;
    if (!this.#isWriting) return void this.tidy();
    const store = this.#store("readwrite");
    for (const level of this.#unwritten) store.put(level, this.#keys.get(level));
    this.#unwritten.clear();
    store.transaction.oncomplete = () => this.#write();
    store.transaction.onabort = () => (this.#warn(), (this.#isWriting = false));
    // A page that is closing does not get to commit by itself.
    store.transaction.commit();
  }

  #warn(): void {
    this.#unwritten.clear();
    if (!this.#hasWarned)
      tell("This browser does not let the page keep your drawing. Use Save level before you leave.");
    this.#hasWarned = true;
  }
}
