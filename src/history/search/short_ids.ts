const SHORT_ID_LENGTH = 8;

/** The shortest start of an id that no other has. Some hosts' ids begin with the time, so eight may be too few. */
export function idShortener(sessions: string[]): (id: string) => string {
  const ids = [...new Set(sessions)].sort();
  const shared = (id: string, other = "") => {
    let length = 0;
    while (length < id.length && id[length] === other[length]) length++;
    return length;
  };
  return (id) => {
    const at = ids.indexOf(id);
    return at < 0
      ? id
      : id.slice(0, Math.max(SHORT_ID_LENGTH, shared(id, ids[at - 1]) + 1, shared(id, ids[at + 1]) + 1));
  };
}
