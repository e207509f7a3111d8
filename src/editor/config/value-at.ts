import { findNodeAtLocation, getNodeValue, parseTree } from 'jsonc-parser';
import type { ConfigPath, Json } from '../../core/problem';

/** The value as it is written, even in a config that does not parse. */
export function configValueAt(text: string, path: ConfigPath): Json | undefined {
  const root = parseTree(text);
  const node = root && findNodeAtLocation(root, path);
  return node && getNodeValue(node);
}
