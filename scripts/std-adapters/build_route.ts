export const BUILD_ROUTE: string = "restricted";
