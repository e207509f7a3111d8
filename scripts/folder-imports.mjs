// A lint rule: which folder may import which, types included. A folder that is not listed is part of its parent.
import path from 'node:path';

const within = (parent, names) => names.split(' ').map((name) => path.posix.join(parent, name));

const CORE = within(
  'src/core',
  '. text math table formats formula prepare metrics export/source models config predict reasons plan resample report report/build explain explore export export/script export/sql',
);
const SHARED = [...CORE, 'src/protocol'];
const ENGINE = within('src/engine', 'ports reading pool .');
const EDITOR = within('src/editor', 'workspace config fit problems export saved panel assist commands .');
const WEBVIEW = within('webview', 'state charts components explore tabs saved report app .');

/** In each list, a folder may import only those before it. */
const ORDERS = [
  [...SHARED, ...ENGINE, 'src/platform', 'src/cli'],
  [...SHARED, 'src/platform', ...EDITOR, 'src'],
  [...SHARED, ...WEBVIEW],
  ['src/kernels'],
];

const ROOT = path.resolve(import.meta.dirname, '..');
const LONGEST_FIRST = ORDERS.flat().sort((a, b) => b.length - a.length);

function folderOf(file) {
  const relative = path.relative(ROOT, file).replaceAll(path.sep, '/');
  return LONGEST_FIRST.find((folder) => relative.startsWith(`${folder}/`));
}

export const folderImports = {
  meta: { messages: { upward: '{{from}} may not import {{to}}. The order is in scripts/folder-imports.mjs.' } },
  create(context) {
    const from = folderOf(context.filename);
    const order = ORDERS.find((folders) => folders.includes(from));
    const allowed = order.slice(0, order.indexOf(from) + 1);
    const check = ({ source }) => {
      if (!source?.value?.startsWith('.') || source.value.endsWith('.json')) return;
      const to = folderOf(path.resolve(path.dirname(context.filename), source.value));
      if (!allowed.includes(to)) context.report({ node: source, messageId: 'upward', data: { from, to } });
    };
    return { 'ImportDeclaration, ImportExpression, TSImportType, ExportNamedDeclaration, ExportAllDeclaration': check };
  },
};
