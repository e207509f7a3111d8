// What can be checked through the editor's API. Each test has a folder of its own, with t.csv and its config.
const assert = require('node:assert/strict');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { setTimeout: delay } = require('node:timers/promises');
const vscode = require('vscode');

const run = vscode.commands.executeCommand;

/** `giveaway` repeats the response, which earns a note with a fix. */
const TABLE = ['age,weight,**kind**,giveaway,sick']
  .concat(
    Array.from({ length: 60 }, (_, i) => [
      20 + ((i * 7) % 31) + 9 * (i % 2),
      60 + ((i * 11) % 23),
      'abc'[i % 3],
      (i % 2) + (i % 7) / 100,
      i % 2 ? 'yes' : 'no',
    ]),
  )
  .join('\n');

async function until(what, probe) {
  for (const end = Date.now() + 60_000; Date.now() < end; await delay(50)) {
    const found = await probe();
    if (found) return found;
  }
  throw new Error(`Gave up waiting for ${what}.`);
}

const problemsOf = (uri) => vscode.languages.getDiagnostics(uri).filter(({ source }) => source === 'Classify CSV');
const problem = (uri, pattern) => until(pattern, () => problemsOf(uri).find(({ message }) => pattern.test(message)));
const gone = (uri, pattern) =>
  until(`no ${pattern}`, () => !problemsOf(uri).some(({ message }) => pattern.test(message)));
const panelTabs = () => vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs).filter(({ input }) => input?.viewType);

async function quickFix(uri, { range }, title) {
  const { command } = await until(title, async () =>
    (await run('vscode.executeCodeActionProvider', uri, range)).find((action) => title.test(action.title)),
  );
  await run(command.command, ...command.arguments);
}

async function place(folder, config, name = 't.classify.json') {
  const [data, uri] = ['t.csv', name].map((file) => vscode.Uri.file(path.join(folder, file)));
  fs.writeFileSync(data.fsPath, TABLE);
  fs.writeFileSync(uri.fsPath, config);
  const editor = await vscode.window.showTextDocument(uri);
  const after = (text) => editor.document.positionAt(editor.document.getText().indexOf(text) + text.length);
  return { data, uri, editor, document: editor.document, after, onDisk: () => fs.readFileSync(uri.fsPath, 'utf8') };
}

const tests = {
  async 'a config is JSON with comments, checked by the schema, and has lenses'(folder) {
    for (const name of ['t.classify.json', '.classify.json']) {
      const { uri, document } = await place(folder, '// note\n{"response": "sick", "seeed": 1,}', name);
      assert.equal(document.languageId, 'jsonc');
      const underlined = () => vscode.languages.getDiagnostics(uri).map(({ range }) => document.getText(range));
      await until('the unknown key alone to be underlined', () => underlined().join() === '"seeed"');
      const lenses = await until(
        'lenses',
        async () => (await run('vscode.executeCodeLensProvider', uri))[1] && run('vscode.executeCodeLensProvider', uri),
      );
      assert.deepEqual(
        lenses.map(({ command }) => command.command),
        ['classifyCsv.show', 'classifyCsv.compare'],
      );
    }
  },

  async 'columns and labels complete, and a hover sums up a column'(folder) {
    const { uri, after } = await place(folder, '{"response": "sick", "positive": "", "features": ["", "**kind**"]}');
    const offered = async (text) => {
      const { items } = await run('vscode.executeCompletionItemProvider', uri, after(text));
      const names = items.filter(({ kind }) => kind !== vscode.CompletionItemKind.Function);
      return names.flatMap(({ label }) => label.label ?? []).sort();
    };
    assert.deepEqual(await offered('"positive": "'), ['no', 'yes']);
    assert.deepEqual(await offered('["'), ['age', 'giveaway', 'weight']);
    const hovers = await run('vscode.executeHoverProvider', uri, after('"**k'));
    const card = hovers.flatMap(({ contents }) => contents.map(({ value }) => value)).join('\n');
    assert.ok(card.includes('**\\*\\*kind\\*\\***: 3 categories') && card.includes('| a | 20 |'), card);
  },

  async 'a formula completes, has hovers, and is mended with no panel open'(folder) {
    const text = `{"derive": {"old": "log(agee) > 3"}, "filter": "sick == 'no' | old", "response": "sick"}`;
    const { uri, document, after, onDisk } = await place(folder, text);
    const squiggle = await problem(uri, /agee/);
    assert.deepEqual([document.getText(squiggle.range), problemsOf(uri).length], ['agee', 1]);
    await quickFix(uri, squiggle, /age/);
    assert.equal(onDisk(), text.replace('agee', 'age'));
    await gone(uri, /agee/);
    const { items } = await run('vscode.executeCompletionItemProvider', uri, after("== '"));
    assert.deepEqual(items.flatMap(({ label }) => label.label ?? []).sort(), ['no', 'yes']);
    for (const [at, pattern] of [
      ['"lo', /natural logarithm/],
      ['| o', /derived\\, 2 categories/],
    ]) {
      const hovers = await run('vscode.executeHoverProvider', uri, after(at));
      assert.match(hovers.flatMap(({ contents }) => contents.map(({ value }) => value)).join(), pattern);
    }
  },

  async 'the fix of a misspelt name keeps comments, is saved, and can be undone'(folder) {
    const text = '{\n  "response": "sick", // what\n  "features": [ "age" , "wieght" ]\n}';
    const { uri, document, onDisk } = await place(folder, text);
    const squiggle = await problem(uri, /wieght/);
    assert.equal(document.getText(squiggle.range), '"wieght"');
    await quickFix(uri, squiggle, /"weight"/);
    assert.equal(onDisk(), text.replace('wieght', 'weight'));
    await gone(uri, /wieght/);
    await run('undo');
    await until('the undo', () => document.getText() === text);
  },

  async 'every validation method completes'(folder) {
    const { uri, after } = await place(folder, '{"response": "sick", "validation": {"method": "", "folds": 5}}');
    await until('the methods', async () => {
      const { items } = await run('vscode.executeCompletionItemProvider', uri, after('"method": "'));
      return ['"cv"', '"holdout"', '"loo"'].every((method) =>
        items.some(({ label }) => (label.label ?? label) === method),
      );
    });
  },

  async 'a misspelt key and a misspelt label have fixes with no panel open'(folder) {
    const { uri, after, onDisk } = await place(folder, '{"response": "sick", "positive": "yess", "seeed": 2}');
    await quickFix(uri, { range: new vscode.Range(after('"se'), after('"se')) }, /"seed"/);
    await quickFix(uri, await problem(uri, /yess/), /"yes"/);
    assert.equal(onDisk(), '{"response": "sick", "positive": "yes", "seed": 2}');
  },

  async 'a name is no longer underlined once another program gives the table that column'(folder) {
    const { data, uri } = await place(folder, '{"response": "sick", "features": ["height"]}');
    await problem(uri, /height/);
    await until('the check', async () => {
      fs.writeFileSync(data.fsPath, TABLE.replace('weight', 'height'));
      await delay(1000);
      return problemsOf(uri).length === 0;
    });
  },

  async 'a panel follows its table, its config and their folder through renames'(folder) {
    const at = (name) => vscode.Uri.file(path.join(folder, name));
    const rename = async (from, to, title) => {
      const edit = new vscode.WorkspaceEdit();
      edit.renameFile(at(from), at(to));
      await vscode.workspace.applyEdit(edit);
      await until(title, () => panelTabs().some(({ label }) => label === title));
    };
    // Only a fit finds this fault, so its place shows which config the panel reads.
    const fitted = (config) => problem(at(config), /lacks "no"/);
    fs.mkdirSync(at('d').fsPath);
    const { data } = await place(at('d').fsPath, '{"response": "sick", "lda": {"priors": {"yes": 1}}}');
    await run('classifyCsv.show', data);
    await fitted('d/t.classify.json');
    await rename('d', 'e', 'Classify t.csv');
    await fitted('e/t.classify.json');
    await rename('e/t.csv', 'e/u.csv', 'Classify u.csv (t.classify.json)');
    await rename('e/t.classify.json', 'e/v.classify.json', 'Classify u.csv (v.classify.json)');
    await fitted('e/v.classify.json');
    await rename('e/v.classify.json', 'e/u.classify.json', 'Classify u.csv');
    await fitted('e/u.classify.json');
    assert.deepEqual(fs.readdirSync(folder), ['e']);
  },

  async 'a fix does not bring back a folder that another program has moved'(folder) {
    fs.mkdirSync(path.join(folder, 'd'));
    const { uri } = await place(path.join(folder, 'd'), '{"response": "sikc"}');
    const { range } = await problem(uri, /sikc/);
    const actions = await run('vscode.executeCodeActionProvider', uri, range);
    const { command } = actions.find(({ title }) => /"sick"/.test(title));
    fs.renameSync(path.join(folder, 'd'), path.join(folder, 'e'));
    await run(command.command, ...command.arguments);
    assert.deepEqual(fs.readdirSync(folder), ['e']);
  },

  async 'a table is read in the encoding that it was reopened in'(folder) {
    const { data, uri } = await place(folder, '{"response": "Espèce", "lda": {"priors": {"yes": 1}}}');
    fs.writeFileSync(data.fsPath, TABLE.replace('sick', 'Espèce'), 'latin1');
    await vscode.window.showTextDocument(await vscode.workspace.openTextDocument(data, { encoding: 'windows1252' }));
    await run('classifyCsv.show', data);
    await problem(uri, /lacks "no"/);
  },

  async "a note's fix joins unsaved changes and does not save them"(folder) {
    const text = '{"response": "sick", "model": "lda", "exclude": []}';
    const { data, uri, editor, document, after, onDisk } = await place(folder, text);
    await run('classifyCsv.show', data);
    const leak = async () =>
      await until('the leak', () =>
        [uri, data].map((at) => [at, problemsOf(at).find(({ code }) => code === 'leak')]).find(([, note]) => note),
      );
    await leak();
    await editor.edit((edit) => edit.insert(after('['), '"age"'));
    await quickFix(...(await leak()), /giveaway/);
    assert.equal(document.getText(), text.replace('[]', '["age", "giveaway"]'));
    assert.equal(onDisk(), text);
    await Promise.all([gone(uri, /giveaway/), gone(data, /giveaway/)]);
  },

  async 'outside the workspace, a table that another program breaks is marked at its line'() {
    const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'classify-[odd]-')));
    const { data } = await place(folder, '{"response": "sick", "exclude": ["giveaway"]}');
    fs.writeFileSync(data.fsPath, `${TABLE}\n1,2,a,3,no,extra`);
    await run('classifyCsv.show', data);
    assert.equal((await problem(data, /62/)).range.start.line, 61);
    // The editor starts watching a folder a moment after it is asked to.
    await until('the refit', async () => {
      fs.writeFileSync(data.fsPath, TABLE);
      await delay(1000);
      return problemsOf(data).length === 0;
    });
    fs.rmSync(folder, { recursive: true });
  },

  async 'unsaved edits of the table count'(folder) {
    const { data } = await place(folder, '{"response": "sick", "exclude": ["giveaway"]}');
    const editor = await vscode.window.showTextDocument(data);
    await editor.edit((edit) => edit.insert(new vscode.Position(9, 0), 'one,too,many,'));
    await run('classifyCsv.compare');
    assert.equal((await problem(data, /10/)).range.start.line, 9);
  },

  async 'a config under another name fits the table that it names, in one panel'(folder) {
    const { uri } = await place(
      folder,
      '{"data": "t.csv", "response": "sick", "positive": "maybe"}',
      'trial.classify.json',
    );
    await run('classifyCsv.show', uri);
    await problem(uri, /maybe/);
    await run('classifyCsv.compare', uri);
    await until(
      'one tab',
      () =>
        panelTabs()
          .map(({ label }) => label)
          .join() === 'Classify t.csv (trial.classify.json)',
    );
    await vscode.window.showTextDocument(uri);
    await run('editor.action.selectAll');
    await vscode.window.activeTextEditor.insertSnippet(
      new vscode.SnippetString('{"data": "u.csv", "response": "sick"}'),
    );
    await vscode.workspace.save(uri);
    await problem(uri, /does not exist/);
    await vscode.window.tabGroups.close(panelTabs());
    await gone(uri, /does not exist/);
  },

  async 'a sample that is opened again keeps its edits'() {
    await run('classifyCsv.openSample', 'spam');
    await run('classifyCsv.openConfig');
    const { fsPath } = await until(
      'the config',
      () => vscode.workspace.textDocuments.find(({ uri }) => uri.path.endsWith('spam.classify.json'))?.uri,
    );
    const edited = '{"response": "isjunk"}';
    fs.writeFileSync(fsPath, edited);
    await run('classifyCsv.openSample', 'spam');
    assert.equal(fs.readFileSync(fsPath, 'utf8'), edited);
  },
};

exports.run = async () => {
  let failed = 0;
  for (const [name, test] of Object.entries(tests)) {
    try {
      await test(fs.mkdtempSync(path.join(vscode.workspace.workspaceFolders[0].uri.fsPath, 'case-')));
      console.log(`ok    ${name}`);
    } catch (error) {
      failed++;
      console.log(`FAIL  ${name}\n${error.stack}`);
    }
    await vscode.workspace.saveAll();
    await run('workbench.action.closeAllEditors');
  }
  console.log(`${Object.keys(tests).length - failed} passed, ${failed} failed`);
  if (failed > 0) throw new Error('The host suite failed.');
};
