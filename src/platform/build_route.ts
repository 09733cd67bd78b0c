/** The restricted route's import map replaces this module. */
export const BUILD_ROUTE: string = "standard";
