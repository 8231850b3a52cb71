/** A module hook. It lets a game in any folder import `type30/game` from this copy, even if that is installed globally. */

import type { ResolveHook } from 'node:module';

/** A package can import itself by name from any of its folders, except from the bundle's, which has its own package.json. */
const parentURL = new URL('..', import.meta.url).href;

export const resolve: ResolveHook = (specifier, context, next) =>
  next(specifier, specifier === 'type30/game' ? { ...context, parentURL } : context);
