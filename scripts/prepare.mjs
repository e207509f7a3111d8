// npm runs this after an install and before a pack. It readies a fresh clone for the build.
//
// For `npm install --global GIT_URL`, npm sets up its temporary clone with a second install that inherits --global. That
// one leaves out the build tools, and links the global package to the clone, which is about to be deleted.
import { execSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

const { _PACOTE_NO_PREPARE_: inTemporaryClone, npm_config_global_prefix: prefix, npm_package_name: name } = process.env;

if (!fs.existsSync('node_modules/esbuild')) {
  execSync('npm ci --global=false --location=project --include=dev --ignore-scripts', { stdio: 'inherit' });
}

if (inTemporaryClone && prefix) {
  const installed = path.join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', name);
  if (fs.existsSync(installed) && fs.realpathSync(installed) === fs.realpathSync('.')) {
    fs.unlinkSync(installed);
    fs.mkdirSync(installed);
  }
}
