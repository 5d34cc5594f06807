import { styleText } from 'node:util';
import { print, printable } from '../terminal.js';

type Style = Parameters<typeof styleText>[0];

const SEVERITY_STYLES: Record<string, Style> = {
  CRITICAL: ['red', 'bold'],
  HIGH: 'red',
  MEDIUM: 'yellow',
  INFO: 'dim',
};
/** A longer cell pushes the rest of its own row along, instead of widening every row. */
const MAX_WIDTH = 44;

export function styled(style: Style | undefined, text: string, color: boolean): string {
  return style && color ? styleText(style, text, { validateStream: false }) : text;
}

export function styledSeverity(severity: string, color: boolean): string {
  return styled(SEVERITY_STYLES[severity], severity, color);
}

export function wantsColor(): boolean {
  return Boolean(process.stdout.isTTY) && process.stdout.hasColors();
}

/** Aligned rows under a header. A column with nothing in it is left out. */
export function columns(header: string[], rows: string[][], color: boolean): string[] {
  const shown = [...header.keys()].filter((column) => rows.some((row) => row[column]));
  const table = [header, ...rows].map((row) => shown.map((column) => printable(row[column] ?? '')));
  const widths = shown.map((_, at) =>
    table.reduce((widest, row) => {
      const length = row[at]?.length ?? 0;
      return length > MAX_WIDTH ? widest : Math.max(widest, length);
    }, 0),
  );
  return table.map((row, line) => {
    const cells = row.map((cell, at) => {
      const style = Object.hasOwn(SEVERITY_STYLES, cell) ? SEVERITY_STYLES[cell] : undefined;
      return (
        styled(line === 0 ? 'dim' : style, cell, color) +
        ' '.repeat(Math.max(0, (widths[at] ?? 0) - cell.length))
      );
    });
    return `  ${cells.join('  ')}`.trimEnd();
  });
}

export function printColumns(header: string[], rows: string[][], ifEmpty: string): void {
  print(rows.length === 0 ? ifEmpty : columns(header, rows, wantsColor()).join('\n'));
}

/** In UTC. */
export function minuteOf(time: Date | null | undefined): string {
  return time?.toISOString().slice(0, 16).replace('T', ' ') ?? '';
}
