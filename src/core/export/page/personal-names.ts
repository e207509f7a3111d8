// Whether a label reads as a person's name. Its shape cannot tell, since "Sales Executive" has the same.

/** Common in many languages. Those that are also places, months or words, such as Georgia, May and Mark, are left out. */
const GIVEN_NAMES = new Set(
  `aaron abdul adam ahmad ahmed aisha alan albert alejandro alex alexander ali alice amanda amit amy ana andrea andreas
  andrew angela anil ann anna anne anthony antonio ashley barbara ben benjamin betty bob brandon brenda brian bruno carl
  carlos carmen carol catherine charles chen chris christine christopher claire claudia cynthia dan daniel dave david
  deborah dennis diana diane dmitri donald donna dorothy douglas edward elena elizabeth emily emma eric erik eva fatima
  fernando francesco francisco frank gabriel gary george giovanni giuseppe greg gregory hana hannah hans harry hassan
  heather helen henry hiroshi ian ibrahim igor isabel ivan jack jacob james jane janet jason javier jean jeff jeffrey
  jennifer jeremy jessica jim joao joe john jonathan jorge jose joseph joshua juan julia julie justin karen karl kate
  katherine kathleen keith kelly kenneth kevin kim kimberly klaus kyle larry lars laura lauren lee li liam linda lisa
  luca lucas lucy luis manuel marco margaret maria marie mario martin mary matt matthew megan melissa michael michelle
  miguel mike mohamed mohammad mohammed muhammad nancy natalia nathan nicholas nicole noah olga oliver olivia omar pablo
  pamela patricia patrick paul pedro peter philip pierre priya rachel rahul raj raymond rebecca richard robert ronald
  ruth ryan sam samantha samuel sandra sara sarah scott sean sergei sharon simon sophie stefan stephanie stephen steve
  steven sunil susan thomas tim timothy tom tyler wang wei william yuki zhang`.split(/\s+/),
);

const TITLED = /^(dr|mr|mrs|ms|miss|prof|herr|frau|mme|sra?)\.? \p{L}/u;
const INITIALLED = /^(\p{L}\. ?)+\p{L}{3,}$|^\p{L}{3,},? \p{L}\.$/u;

/** "Alice Okafor", "Okafor, Alice", "alice.okafor", "Dr Okafor" or "A. Okafor". */
export function isPersonalName(label: string): boolean {
  const plain = label.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();
  const startsGiven = (part: string) => GIVEN_NAMES.has(part.split(/\P{L}/u)[0]);
  return TITLED.test(plain) || INITIALLED.test(plain) || plain.split(/, */, 2).some(startsGiven);
}
