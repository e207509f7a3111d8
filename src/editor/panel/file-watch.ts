import path from 'node:path';
import * as vscode from 'vscode';
import { editorPath } from '../documents';

/** Reports when any of a changing set of files is saved, or touched: reverted, closed, or written by another program. */
export class FileWatch implements vscode.Disposable {
  private files = new Set<string>();
  private readonly folders = new Map<string, vscode.Disposable>();
  private readonly listeners: vscode.Disposable[];

  constructor(private readonly on: { saved(): void; touched(): void }) {
    this.listeners = [
      vscode.workspace.onDidSaveTextDocument(({ uri }) => this.follows(uri) && on.saved()),
      vscode.workspace.onDidChangeTextDocument(({ document }) => document.isDirty || this.touch(document.uri)),
      vscode.workspace.onDidCloseTextDocument(({ uri }) => this.touch(uri)),
    ];
  }

  follow(files: string[]): void {
    this.files = new Set(files.map(editorPath));
    for (const folder of new Set([...this.files].map((file) => path.dirname(file)))) {
      if (this.folders.has(folder)) continue;
      // A file's own name cannot be the pattern: it may hold brackets or braces.
      const watcher = vscode.workspace.createFileSystemWatcher(
        new vscode.RelativePattern(vscode.Uri.file(folder), '*'),
      );
      for (const listen of [watcher.onDidCreate, watcher.onDidChange, watcher.onDidDelete]) listen(this.touch, this);
      this.folders.set(folder, watcher);
    }
  }

  dispose(): void {
    vscode.Disposable.from(...this.listeners, ...this.folders.values()).dispose();
  }

  private follows(uri: vscode.Uri): boolean {
    return uri.scheme === 'file' && this.files.has(uri.fsPath);
  }

  private touch(uri: vscode.Uri): void {
    if (this.follows(uri)) this.on.touched();
  }
}
