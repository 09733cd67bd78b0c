// A project may be reached through a symbolic link, and a transcript then spells its paths that way.
import { realPath } from "../platform/files.ts";
import { basename, dirname, isAbsolute, isWithin, resolve } from "../platform/path.ts";

export interface Link {
  path: string;
  target: string;
}

/** The links on the way to these folders. Call it before confinement. */
export function linksIn(folders: (string | undefined)[]): Link[] {
  return [...new Set(folders)].flatMap((folder) => {
    if (!folder || !isAbsolute(folder)) return [];
    let [path, target] = [folder, realPath(folder) ?? folder];
    if (path === target) return [];
    // /link/app/src and /real/app/src end alike, so /link stands for /real.
    while (basename(path) === basename(target) && realPath(dirname(path)) === dirname(target)) {
      if (dirname(path) === dirname(target)) break;
      [path, target] = [dirname(path), dirname(target)];
    }
    return [{ path, target }];
  });
}

export function throughLinks(links: Link[], path: string): string {
  const link = links.find((each) => isWithin(each.path, path) && !isWithin(each.target, path));
  return link ? resolve(link.target, `.${path.slice(link.path.length)}`) : path;
}
