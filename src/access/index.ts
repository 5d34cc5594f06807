export { authorize } from './authorize.js';
export { ensureOwner } from './first-start.js';
export { accessRoutes } from './routes.js';
