// What the stemmer does not know about English.

/** Too common to tell one passage from another. */
export const STOP_WORDS: Set<string> = new Set(
  (`a about after all also am an and any are as at be because been before being both but by can could d did didn do does
  doesn doing don during each for from had has have having he her here hers him his how i if in into is isn it its just
  ll m me my no nor not of on or our ours re s she should so some such t than that the their theirs them then there these
  they this those to too us ve very was wasn we were what when where which while who whom whose why will with would you
  your yours`).split(/\s+/),
);

/** Irregular forms, each with its base word. */
export const IRREGULAR: Map<string, string> = new Map(
  (`become:became begin:began,begun break:broke,broken bring:brought build:built buy:bought catch:caught child:children
  choose:chose,chosen come:came draw:drew,drawn drive:drove,driven eat:ate,eaten fall:fell,fallen feel:felt find:found
  fly:flew,flown forget:forgot,forgotten freeze:froze,frozen get:got,gotten give:gave,given go:went,gone,goes
  grow:grew,grown hang:hung hear:heard hide:hid,hidden hold:held index:indices keep:kept know:knew,known lead:led
  lose:lost make:made man:men mean:meant meet:met override:overrode,overridden overwrite:overwrote,overwritten pay:paid
  person:people rebuild:rebuilt rewrite:rewrote,rewritten run:ran say:said see:saw,seen sell:sold send:sent show:shown
  sing:sang,sung sleep:slept speak:spoke,spoken spend:spent stick:stuck take:took,taken teach:taught tell:told
  think:thought throw:threw,thrown understand:understood wake:woke,woken win:won woman:women write:wrote,written`)
    .split(/\s+/).flatMap((row) => {
      const [base = "", ...forms] = row.split(/[:,]/);
      return forms.map((form) => [form, base] as const);
    }),
);

/** Words that belong to the question and not to its subject. A conversation that lacks them still matches. */
export const ASKING_WORDS: string[] =
  (`again ago back change decide decision discuss down earlier end error ever find fix get give go happen issue last
  make mention off once one out pick previous problem reason remember say solve something stuff talk tell thing think time
  try up use way work`).split(/\s+/);
