// The SDK's export map finds code only with `.js` and types only without it.
// @ts-types="@modelcontextprotocol/sdk/server/mcp"
export { McpServer, ResourceTemplate } from "@modelcontextprotocol/sdk/server/mcp.js";
// @ts-types="@modelcontextprotocol/sdk/types"
export { ErrorCode, JSONRPCMessageSchema } from "@modelcontextprotocol/sdk/types.js";
export type { Transport } from "@modelcontextprotocol/sdk/shared/transport";
export type {
  CallToolResult,
  GetPromptResult,
  JSONRPCMessage,
  JSONRPCRequest,
  RequestId,
  Result,
  ToolAnnotations,
} from "@modelcontextprotocol/sdk/types";
