import { builtinModules } from 'node:module';
import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';
import { folderImports } from './scripts/folder-imports.mjs';

const VSCODE = { regex: '^vscode$', message: "Only src/editor and the extension's entries know the editor." };
const NODE = { regex: `^(node:|(${builtinModules.join('|')})$)`, message: 'This code runs in a browser too.' };
const NODE_HOST = { regex: '/node/', message: NODE.message };
const ONE_HOST = { regex: '/platform/(node|web)/', message: 'This code runs in both hosts: go through Host.' };
const IN_BROWSER = ['src/editor/**', 'src/{,web-}extension.ts', 'src/platform/*.ts', 'src/platform/web/**'];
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

  {
    files: ['{src,webview}/**/*.{ts,tsx}'],
    plugins: { classify: { rules: { 'folder-imports': folderImports } } },
    rules: { 'classify/folder-imports': 'error' },
  },
  forbid(['src/{core,protocol,engine}/**', 'webview/**'], VSCODE, NODE),
  forbid(['src/{platform,cli}/**'], VSCODE),
  {
    ...forbid(['src/platform/*.ts', 'src/platform/web/**'], VSCODE, NODE, NODE_HOST),
    ignores: ['src/platform/locations.ts'],
  },
  forbid(['src/web-extension.ts'], NODE, NODE_HOST),
  forbid(['src/editor/**', 'src/extension.ts'], NODE, ONE_HOST, {
    regex: '/core/(explain|resample|prepare)(/|$)',
    allowTypeImports: true,
    message: "Nothing is read or fitted on the extension host's thread: go through EngineClient.",
  }),
  forbid(['src/kernels/**'], { regex: '^(?!\\./)', message: 'The kernels are AssemblyScript, and stand alone.' }),
  {
    files: IN_BROWSER,
    ignores: ['src/platform/locations.ts'],
    rules: { 'no-restricted-globals': ['error', 'process', 'Buffer', '__dirname', 'require', 'setImmediate'] },
  },
  {
    files: ['src/{core,protocol,engine}/**'],
    rules: {
      'no-restricted-globals': [
        'error',
        'window',
        'document',
        'self',
        'fetch',
        'process',
        'Buffer',
        '__dirname',
        'console',
      ],
    },
  },
);
