import type { Bytes } from '../base/bytes';
import { fail } from '../base/errors';
import type { Server } from '../server/server';
import type { SavedLibraries } from '../server/snapshots';
import type { Dict } from '../structures/dict';
import type { Interpreter } from './interpreter';
import { createDict, Library, type LibraryFunction, valuesOf } from './library';

/** A set of libraries. Library names are case-sensitive, and function names are not. */
class Shelf {
  readonly libraries: Dict<Library>;
  readonly functions = new Map<Bytes, LibraryFunction>();

  constructor(server: Server) {
    this.libraries = createDict(server.runtime);
  }

  named(name: Bytes): Library | undefined {
    return this.libraries.find(name)?.value;
  }

  /** The functions of the libraries that are being replaced do not count. */
  checkForClashes(library: Library, replaced: readonly Library[]): void {
    const leaving = new Set(replaced.flatMap(({ functions }) => functions));
    for (const { name } of library.functions) {
      const holder = this.functions.get(name.toLowerCase());
      if (holder !== undefined && !leaving.has(holder)) fail(`ERR Function ${name} already exists`);
    }
  }

  add(library: Library): void {
    this.libraries.add(library.name, library);
    for (const entry of library.functions) {
      if (!this.functions.has(entry.name.toLowerCase())) this.functions.set(entry.name.toLowerCase(), entry);
    }
  }

  remove(library: Library): void {
    this.libraries.delete(library.name);
    for (const { name } of library.functions) this.functions.delete(name.toLowerCase());
    library.release();
  }
}

/** The function libraries of a node. Unlike cached scripts they are data: saved, and sent to replicas. */
export class Functions {
  private shelf: Shelf;

  constructor(
    private readonly server: Server,
    readonly interpreter: Interpreter,
  ) {
    this.shelf = new Shelf(server);
  }

  get libraries(): Library[] {
    return valuesOf(this.shelf.libraries);
  }

  find(name: Bytes): LibraryFunction | undefined {
    return this.shelf.functions.get(name.toLowerCase());
  }

  /** Returns the library's name. After a failure, all is as it was. */
  load(source: Bytes, mayReplace: boolean): Bytes {
    const { name } = this.loadOnto(this.shelf, source, mayReplace);
    this.account();
    return name;
  }

  delete(name: Bytes): void {
    this.shelf.remove(this.shelf.named(name) ?? fail('ERR Library not found'));
    this.account();
  }

  flush(): void {
    this.restore([], 'replace');
  }

  /** Takes all of these libraries, or fails and takes none. */
  restore(sources: Iterable<Bytes>, mode: Parameters<SavedLibraries['restore']>[1]): void {
    const incoming = new Shelf(this.server);
    try {
      for (const source of sources) this.loadOnto(incoming, source, false);
      if (mode === 'replace') {
        for (const library of this.libraries) library.release();
        this.shelf = incoming;
      } else {
        this.merge(valuesOf(incoming.libraries), mode === 'merge');
      }
    } catch (error) {
      for (const library of valuesOf(incoming.libraries)) library.release();
      throw error;
    }
    this.account();
  }

  private loadOnto(shelf: Shelf, source: Bytes, mayReplace: boolean): Library {
    const library = new Library(source, this.server.runtime, this.interpreter);
    const old = shelf.named(library.name);
    if (old !== undefined && !mayReplace) fail(`ERR Library '${library.name}' already exists`);
    try {
      library.load();
      shelf.checkForClashes(library, old === undefined ? [] : [old]);
    } catch (error) {
      library.release();
      throw error;
    }
    if (old !== undefined) shelf.remove(old);
    shelf.add(library);
    return library;
  }

  private merge(libraries: readonly Library[], mayReplace: boolean): void {
    const { shelf } = this;
    const replaced = libraries.flatMap(({ name }) => shelf.named(name) ?? []);
    if (replaced.length > 0 && !mayReplace) fail(`ERR Library ${replaced[0].name} already exists`);
    for (const library of libraries) shelf.checkForClashes(library, replaced);
    for (const library of replaced) shelf.remove(library);
    for (const library of libraries) shelf.add(library);
  }

  private account(): void {
    const { scriptingFigures: figures, keyspace } = this.server;
    const bytes = this.libraries.reduce((sum, library) => sum + library.bytes, 0);
    keyspace.memory.bytes += bytes - figures.functionBytes;
    figures.functionBytes = bytes;
    figures.libraries = this.shelf.libraries.size;
    figures.functions = this.shelf.functions.size;
  }
}
