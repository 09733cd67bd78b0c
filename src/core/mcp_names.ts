// What the hosts' config files and the server must agree on.
export const SERVER_NAME = "rouse";

/** The tool that a resident hook calls. It is not listed, so no model is offered it. */
export const HOOK_TOOL = "hook";
