import * as vscode from 'vscode';
import { folderOf, locationKey } from '../../platform/locations';
import { isStored, locationOf, uriAt } from './host';

interface Listeners {
  saved?(): void;
  typed?(): void;
  /** Reverted, closed, or written or deleted by any program. */
  touched(): void;
}

/** Reports what happens to a changing set of files. */
export class FileWatch implements vscode.Disposable {
  private files = new Set<string>();
  private readonly folders = new Map<string, vscode.Disposable>();
  private readonly listeners: vscode.Disposable[];

  constructor(private readonly on: Listeners) {
    this.listeners = [
      vscode.workspace.onDidSaveTextDocument(({ uri }) => this.follows(uri) && on.saved?.()),
      vscode.workspace.onDidChangeTextDocument(({ document: { uri, isDirty } }) =>
        isDirty ? this.follows(uri) && on.typed?.() : this.touch(uri),
      ),
      vscode.workspace.onDidCloseTextDocument(({ uri }) => this.touch(uri)),
      // A folder's own watcher does not report that the folder is gone.
      vscode.workspace.onDidDeleteFiles(() => on.touched()),
    ];
  }

  follow(files: string[]): void {
    this.files = new Set(files.map(locationKey));
    const wanted = new Map(files.map((file) => [locationKey(folderOf(file)), folderOf(file)]));
    for (const [key, watcher] of this.folders) if (!wanted.has(key) && this.folders.delete(key)) watcher.dispose();
    for (const [key, folder] of wanted) {
      if (this.folders.has(key)) continue;
      // A file's own name cannot be the pattern: it may hold brackets or braces.
      const watcher = vscode.workspace.createFileSystemWatcher(new vscode.RelativePattern(uriAt(folder), '*'));
      for (const listen of [watcher.onDidCreate, watcher.onDidChange, watcher.onDidDelete]) listen(this.touch, this);
      this.folders.set(key, watcher);
    }
  }

  dispose(): void {
    vscode.Disposable.from(...this.listeners, ...this.folders.values()).dispose();
  }

  private follows(uri: vscode.Uri): boolean {
    return isStored(uri) && this.files.has(locationKey(locationOf(uri)));
  }

  private touch(uri: vscode.Uri): void {
    if (this.follows(uri)) this.on.touched();
  }
}
