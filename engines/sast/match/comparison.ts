export interface Comparison {
  source: string;
}
