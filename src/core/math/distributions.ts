import normalCdf from '@stdlib/stats-base-dists-normal-cdf';
import tCdf from '@stdlib/stats-base-dists-t-cdf';
import tQuantile from '@stdlib/stats-base-dists-t-quantile';

export const twoSidedNormal = (z: number) => 2 * normalCdf(-Math.abs(z), 0, 1);
export const twoSidedT = (t: number, degrees: number) => 2 * tCdf(-Math.abs(t), degrees);
export const t95 = (degrees: number) => tQuantile(0.975, degrees);
