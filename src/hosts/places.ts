/** Where a host keeps its MCP servers, always-on rules and skills. */
export type Places = Record<string, never>;
