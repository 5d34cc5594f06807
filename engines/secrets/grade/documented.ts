/** A piece of each value that a standard or a provider's manual prints, and that people copy from there. */
const PIECES = [
  // The emulators of Azure Storage and Cosmos DB.
  'Eby8vdM02xNO',
  'C2y6yDjf5/R+',
  // Stripe.
  '4eC39HqLyjWD',
  'BQokikJOvBiI',
  // GitHub, Google, Grafana and Telegram.
  '16C7e42F292c',
  'DaGmWKa4JsXZ',
  'HOruNAb7SOiC',
  'AAHdqTcvCH1v',
  // Kubernetes.
  '1f2d1e2e67df',
  '39528$vdg7Jb',
  // The RFCs of OAuth.
  '2YotnFZFEjr1',
  'tGzv3JOkF0XG',
  'gX1fBat3bV',
  '7Fjfp0ZBr1Kt',
  'mF_9.B5f-4',
];

export function isDocumentedExample(value: string): boolean {
  return PIECES.some((piece) => value.includes(piece));
}
