// What a column's name says of its cells. Each test takes the name as it is written.

/** A name's words in lower case: PassengerId gives "passenger id". */
export function wordsOf(name: string): string {
  return name
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}#]+/gu, ' ')
    .trim();
}

const matching = (...patterns: string[]) => {
  const pattern = new RegExp(patterns.join('|'));
  return (name: string) => pattern.test(wordsOf(name));
};

/** These name a subject on their own. */
const PEOPLE =
  'subj(ect)?|patient|participant|respondent|person|individual|volunteer|donor|cust(omer)?|client|user|member|employee|student|passenger|applicant|borrower|player|speaker|animal|mouse|rat|proband|teilnehmer|kunde|cliente|paciente|sujeto?';
/** These need a word such as "id": a column called `loan` holds amounts. */
const RECORDS =
  'record|case|sample|specimen|account|acct|policy|claim|loan|order|invoice|session|transaction|encounter|admission|household|family|child|pupil|driver|visitor|pt|kunden|patienten|personen|personal|mitarbeiter|mitglieds|matrikel|versicherten|konto|vertrags|auftrags|bestell|rechnungs|proben|fall';
/** Things that are numbered to tell them apart. Others, as in `visit_number` or `education_num`, have an order. */
const PLACES_AND_GOODS =
  'store|shop|branch|site|plant|clinic|hospital|school|ward|room|dept|department|district|region|zone|route|flight|product|item|part|model|machine|vendor|supplier|agent|filial|artikel';

const ID = '(id|uid|uuid|guid|identifier|key|code)';
const NUMBER = '(no|nr|num|number|nummer|numero|número|#)';
const TAG = `(${ID}( ?${NUMBER})?|${NUMBER})`;

/** A count or a summary, whatever follows: `number_of_users`, `lines_of_code`, `total_customer_number`. */
const saysCount = matching('(^| )(of|per)( |$)', '^(total|sum|count|mean|avg|average|min|max|n|has|is) ');

const saysSubject = matching(
  `^((unique|study|anon) )?(id|uid|uuid|guid|identifier)( ?${NUMBER})?$`,
  `^(${PEOPLE})( ?names?)?$`,
  `(^| )(${PEOPLE}|${RECORDS}) ?${TAG}$`,
  `^(id|code|numero|número) ?(de |del |du )?(${PEOPLE}|${RECORDS})$`,
  '^(ssn|mrn|[ps]id|usubjid)$',
);

const saysCode = matching(
  `(^| )${ID}( ?${NUMBER})?$`,
  '^id \\D',
  `(^| )(${PLACES_AND_GOODS}) ?${TAG}$`,
  '(^| )(zip|zipcode|postcode|postalcode|pincode|plz|postleitzahl|fips|sku)$',
);

/** A person or a record: `id`, `Subject`, `patient_id`, `ParticipantNo`. */
export const namesSubject = (name: string) => saysSubject(name) && !saysCount(name);

/** Numbers that only tell things apart: a subject's, `store_id`, `zip_code`. */
export const namesCode = (name: string) => (saysSubject(name) || saysCode(name)) && !saysCount(name);

/** Weaker than `namesCode`: enough to call a column an id once most of its cells are seen to be distinct. */
export const mayNameId = matching(
  '(^| )(id|uid|uuid|guid|identifier) \\d+$',
  '(^| )(no|nr|num|number)$|(#|nummer)$',
  '^(row|obs|case|record|serial|account|sample|order|item|product|session|transaction) ?(id|no|nr|num|number|index|names?)?$',
  `^(${PEOPLE}) ?index$`,
  '^(index|idx|unnamed \\d+|level 0|phone)$',
);

export const namesDate = matching('(^| )(?<!to )(date|datetime|timestamp|datum|fecha|dob|dt)( |$)');

/** Something measured or counted, which stays a number however its digits look. */
export const namesQuantity = matching(
  '(^| )(age|amount|amt|price|cost|value|income|salary|revenue|sales|profit|assets|debt|balance|budget|cap|gdp|population|volume|size|bytes|weight|height|length|distance|duration|days|years|score|count|total|quantity|qty|usd|eur)( |$)',
);
