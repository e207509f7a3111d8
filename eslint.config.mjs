import { builtinModules } from 'node:module';
import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

const VSCODE = { regex: '^vscode$', message: 'Only src/editor and src/extension.ts know the editor.' };
const NODE = { regex: `^(node:|(${builtinModules.join('|')})$)`, message: 'This layer does no I/O.' };
const layers = (...names) => ({
  regex: `^(\\.\\./)+(src/)?(${names.join('|')})(/|$)`,
  message: 'Imports point inward: editor and cli to worker, and everything to core.',
});
const forbid = (files, ...patterns) => ({ files, rules: { 'no-restricted-imports': ['error', { patterns }] } });

export default defineConfig(
  globalIgnores(['dist', '.cache', '.vscode-test', '**/*.generated.ts']),
  js.configs.recommended,
  typescript.configs.recommended,
  {
    rules: {
      eqeqeq: ['error', 'smart'],
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
    },
  },
  { files: ['**/*.{mjs,cjs}'], languageOptions: { globals: globals.node } },
  { files: ['**/*.cjs'], rules: { '@typescript-eslint/no-require-imports': 'off' } },
  // These hand functions to a browser.
  { files: ['test/{editor,bench}/**', 'scripts/**'], languageOptions: { globals: globals.browser } },

  forbid(
    ['src/core/**'],
    VSCODE,
    NODE,
    layers('engine', 'platform', 'protocol', 'cli', 'editor', 'extension', 'webview', 'kernels'),
  ),
  forbid(['src/{engine,platform,protocol}/**'], VSCODE, layers('cli', 'editor', 'extension', 'webview')),
  forbid(['src/cli/**'], VSCODE, layers('editor', 'extension', 'webview')),
  forbid(['webview/**'], VSCODE, NODE, layers('engine', 'platform', 'cli', 'editor', 'extension', 'kernels')),
  forbid(['src/editor/**', 'src/extension.ts'], layers('cli', 'webview'), {
    regex: '/(engine/(engine|table-cache)|core/(explain|resample|prepare))(/|$)',
    allowTypeImports: true,
    message: "Nothing is read or fitted on the extension host's thread: go through EngineClient.",
  }),
  forbid(['src/kernels/**'], { regex: '^(?!\\./)', message: 'The kernels are AssemblyScript, and stand alone.' }),
  {
    files: ['src/core/**'],
    rules: {
      'no-restricted-globals': ['error', 'window', 'document', 'self', 'fetch', 'process', 'Buffer', 'console'],
    },
  },
);
