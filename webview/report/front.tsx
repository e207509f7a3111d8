import { useContext } from 'preact/hooks';
import { range } from '../../src/core/math/vector';
import type { Driver, Score } from '../../src/core/report/front-page';
import type { Snapshot } from '../../src/core/report/questions';
import { inHundred, percent } from '../../src/core/text/format';
import { counted } from '../../src/core/text/wording';
import { classSeries } from '../charts/theme';
import { ThemeContext } from '../components/use-theme';
import { useSheetFit } from './use-sheet-fit';

const ACROSS = 20;
const DOWN = 100 / ACROSS;

/** Only all of the rows fill every dot, and only none leave every dot empty. */
const dotsOf = (share: number) => Math.min(Math.max(Math.round(100 * share), Math.ceil(share)), share < 1 ? 99 : 100);

/** A hundred dots. Those that need no model are pale, and a ring is one that the model loses. */
function ScoreTile({ score: { title, share, detail, without }, color }: { score: Score; color?: string }) {
  const [own, free] = [dotsOf(share), dotsOf(without?.share ?? 0)];
  const kind = (dot: number) =>
    dot < Math.min(own, free) ? 'free' : dot < own ? 'won' : dot < free ? 'lost' : undefined;
  const digits = without && percent(share) === percent(without.share) ? 1 : 0;
  return (
    <div class="score" style={{ '--color': color }}>
      <h3>{title.replaceAll(' = ', '\u00a0=\u00a0')}</h3>
      <p>
        <strong>{inHundred(share, digits)}</strong> in 100
      </p>
      <svg viewBox={`0 0 ${ACROSS} ${DOWN}`} aria-hidden="true">
        {range(100).map((dot) => (
          <circle class={kind(dot)} cx={Math.floor(dot / DOWN) + 0.5} cy={(dot % DOWN) + 0.5} r={0.38} />
        ))}
      </svg>
      <p class="note">{detail}</p>
      {without && (
        <p class="note">
          <span class="key" />
          {without.label}: {inHundred(without.share, digits)} in 100
        </p>
      )}
    </div>
  );
}

/** A bar is a group's share of the driver's class. All bars of the page have one scale, which ends at `most`. */
function DriverCard({ driver, color, most }: { driver: Driver; color: string; most: number }) {
  return (
    <div class="driver" style={{ '--color': color }}>
      <h3>{driver.feature}</h3>
      <p>
        {driver.direction} <span class="muted">{driver.text}</span>
      </p>
      <dl>
        {driver.groups.map(({ label, rows, share }) => (
          <div>
            <dt>{label}</dt>
            <dd class="bar">
              <span style={{ width: `${(100 * share) / most}%` }} />
            </dd>
            <dd class="share">{percent(share, driver.digits)}</dd>
            <dd class="note">of {counted(rows, 'row')}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}

export function Front({ snapshot: { front, report, date } }: { snapshot: Snapshot }) {
  const sheet = useSheetFit();
  const { answer, drivers, caveats } = front;
  const { colors } = classSeries(report.data, useContext(ThemeContext)!);
  const shares = drivers.flatMap(({ groups }) => groups.map(({ share }) => share));
  const most = Math.max(...shares) > 0.5 ? 1 : Math.max(...shares);
  return (
    <article class="front" ref={sheet}>
      <div>
        <p class="dateline">
          <span>{report.data.file}</span>
          <time>{date}</time>
        </p>
        <h1>{front.question}</h1>
        <p>{front.setting}</p>
      </div>
      <section>
        <div class={`answer ${answer.grade}`}>
          <h2>{answer.headline}</h2>
          <p>{answer.text}</p>
        </div>
        <div class="scores">
          {answer.scores.map((score) => (
            <ScoreTile score={score} color={score.class === undefined ? undefined : colors[score.class]} />
          ))}
        </div>
      </section>
      <section>
        <h2>The main signs</h2>
        <p class="muted">{front.driversText}</p>
        <div class="drivers">
          {drivers.map((driver) => (
            <DriverCard driver={driver} color={colors[driver.class]} most={most} />
          ))}
        </div>
      </section>
      {caveats.length > 0 && (
        <section>
          <h2>Before you rely on it</h2>
          <ul>
            {caveats.map(({ title, text }) => (
              <li>
                <strong>{title}</strong> {text}
              </li>
            ))}
          </ul>
        </section>
      )}
    </article>
  );
}
