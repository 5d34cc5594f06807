import { refuseConflicts } from '../../core/formats/shape.js';
import { isOwnPath, POD_NAME, POD_VERSION } from './pod.js';

export interface PodLine {
  name: string;
  version: string | undefined;
  line: number;
  dev: boolean;
  own: boolean;
  /** No branch or method surrounds it, so every installation includes it. */
  certain: boolean;
}

export interface Podfile {
  pods: PodLine[];
  /** Lines that add pods which only Ruby could name. */
  unknownLines: number[];
}

const POD_CALL = /^pod[\s(]+(?:(['"])([^'"]*)\1(.*))?/s;
const OPENS_BLOCK =
  /^(?:if|unless|def|case|while|until|begin|class|module)\b|=\s?(?:if|case|begin)\b|\sdo(?:\s?\|[^|]*\|)?$/;
const TEST_BLOCK = /^(?:target|abstract_target|def)\b.*(?:Test|[\s_'":]test|Specs\b)/;
const ADDS_PODS =
  /^(?:podspec\b|use_react_native!|flutter_install_all_\w+|use_expo_modules!)|\buse_native_modules!/;
const MAX_LINE = 2000;

/** Statements without their comments. One that ends in a comma goes on in the next line. */
function statementsOf(text: string): { code: string; line: number }[] {
  const statements: { code: string; line: number }[] = [];
  let inComment = false;
  for (const [index, raw] of text.split('\n').entries()) {
    if (/^=(?:begin|end)\b/.test(raw)) inComment = raw.startsWith('=begin');
    const code = raw
      .slice(0, MAX_LINE)
      .replace(/(?:^|\s)#(?!\{).*/s, '')
      .trim();
    if (inComment || code === '') continue;
    const last = statements.at(-1);
    if (last?.code.endsWith(',') && last.code.length < MAX_LINE) last.code += ` ${code}`;
    else statements.push({ code, line: index + 1 });
  }
  return statements;
}

function pinnedVersion(options: string): string | undefined {
  const version = /^\s*,\s*['"]=?\s?([^'"]*)['"]/.exec(options)?.[1] ?? '';
  return POD_VERSION.test(version) ? version : undefined;
}

function subspecsOf(name: string, options: string): string[] {
  const listed = /subspecs\W{1,8}?(?:%w)?\[([^\]]*)\]/.exec(options)?.[1]?.match(/[\w.+/-]+/g);
  return listed?.map((subspec) => `${name}/${subspec}`) ?? [name];
}

export function parsePodfile(path: string, text: string): Podfile {
  refuseConflicts({ path, text, advice: 'resolve it and run pod install' });
  const podfile: Podfile = { pods: [], unknownLines: [] };
  const blocks: { dev: boolean; certain: boolean }[] = [];
  for (const { code, line } of statementsOf(text)) {
    const { dev, certain } = blocks.at(-1) ?? { dev: false, certain: true };
    const [call, , name = '', options = ''] = POD_CALL.exec(code) ?? [];
    if (call !== undefined && POD_NAME.test(name)) {
      const localPath = /(?::path\s*=>|\bpath:)\s*(.*)/.exec(options)?.[1];
      const pod = {
        version: pinnedVersion(options),
        line,
        dev,
        own: localPath !== undefined && isOwnPath(localPath.replace(/['"]/g, '/')),
        certain: certain && !/\s(?:if|unless)\s/.test(options),
      };
      for (const each of subspecsOf(name, options)) podfile.pods.push({ ...pod, name: each });
    } else if (/^end\b/.test(code)) blocks.pop();
    else if (OPENS_BLOCK.test(code) && !/\bend$/.test(code)) {
      blocks.push({
        dev: dev || TEST_BLOCK.test(code),
        certain: certain && /^(?:abstract_)?target\b/.test(code),
      });
    } else if (/(?:^|[\s{;])pod[\s(]+[^\s(=]/.test(code) || ADDS_PODS.test(code))
      podfile.unknownLines.push(line);
  }
  return podfile;
}
