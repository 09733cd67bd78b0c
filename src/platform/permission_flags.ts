/** What the binary starts with. Roots are spelled out because a bare `--allow-read` cannot be narrowed later. */
export function permissionFlags(windows: boolean): string[] {
  const roots = fileSystemRoots(windows).join(",");
  return [
    "--no-prompt",
    `--allow-read=${roots}`,
    `--allow-write=${roots}`,
    "--allow-env",
    "--allow-run",
    ...windows ? ["--allow-ffi"] : [], // For windows_spawn.ts. It is given up together with `run`.
    "--allow-net",
  ];
}

export function fileSystemRoots(windows: boolean): string[] {
  return windows ? [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].map((drive) => `${drive}:\\`) : ["/"];
}
