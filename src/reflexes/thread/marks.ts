/** The start of the marks that name files which another live conversation has edited too. Its key follows. */
export const OVERLAP_MARK = "overlap-";
