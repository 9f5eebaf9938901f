// From the server's counts to what each plot shows.

import type { Analytics, DayOfPlay } from '../answers.ts';
import { countOf } from '../ui/words.ts';

const DAYS_IN_WEEK = 7;
const MAX_AXIS_STEPS = 4;
const COUNT = new Intl.NumberFormat('en');
const DAY = new Intl.DateTimeFormat(undefined, { day: 'numeric', month: 'short', timeZone: 'UTC' });

export interface Column {
  /** For the axis. */
  label: string;
  /** One for each series, stacked from the bottom. */
  values: number[];
  /** All that it stands for, in words. */
  text: string;
}

export interface Plot {
  title: string;
  series: string[];
  columns: Column[];
  /** Follows each number on the axis. */
  unit: string;
  /** What is said while no column is chosen. */
  summary: string;
}

/** Whole, round numbers from 0 to at least `highest`. */
export function axisTicks(highest: number): number[] {
  const magnitude = 10 ** Math.max(Math.floor(Math.log10(highest / MAX_AXIS_STEPS)), 0);
  const step =
    magnitude *
    ([1, 2, 2.5, 5].find(
      (factor) => Number.isInteger(factor * magnitude) && factor * magnitude * MAX_AXIS_STEPS >= highest,
    ) ?? 10);
  return Array.from({ length: Math.max(Math.ceil(highest / step), 1) + 1 }, (_, index) => index * step);
}

function duration(seconds: number): string {
  if (seconds < 59.5) return `${Math.round(seconds)} s`;
  return seconds < 3570 ? `${Math.round(seconds / 60)} min` : `${Number((seconds / 3600).toFixed(1))} h`;
}

function total(days: DayOfPlay[], key: Exclude<keyof DayOfPlay, 'day'>): number {
  return days.reduce((sum, day) => sum + day[key], 0);
}

function percent(part: number, whole: number): number {
  return whole > 0 ? Math.round((100 * part) / whole) : 0;
}

function dayColumn({ day }: DayOfPlay, values: number[], text: string): Column {
  const label = DAY.format(new Date(day));
  return { label, values, text: `${label}: ${text}` };
}

function playersPlot(days: DayOfPlay[]): Plot {
  const columns = days.map((day) => {
    const returning = day.players - day.newPlayers;
    const text = `${countOf(day.players, 'player')}, ${COUNT.format(day.newPlayers)} new and ${COUNT.format(returning)} returning`;
    return dayColumn(day, [day.newPlayers, returning], text);
  });
  const summary = `${countOf(days.at(-1)?.players ?? 0, 'player')} today, and ${COUNT.format(total(days, 'newPlayers'))} new in all`;
  return { title: 'Players by day', series: ['New', 'Returning'], columns, unit: '', summary };
}

function sessionsPlot({ days, sessionLengths }: Analytics): Plot {
  const columns = sessionLengths.map(({ upToSeconds, count }, index) => {
    const from = duration(sessionLengths[index - 1]?.upToSeconds ?? 0);
    const to = upToSeconds === null ? '' : duration(upToSeconds);
    const range = to ? `${index > 0 ? `${from} to` : 'Up to'} ${to}` : `Over ${from}`;
    const label = (to ? `≤${to}` : `>${from}`).replace(/ (.).*/, '$1');
    return { label, values: [count], text: `${range}: ${countOf(count, 'session')}` };
  });
  const sessions = total(days, 'sessions');
  const summary =
    sessions > 0
      ? `${countOf(sessions, 'session')}, of ${duration(total(days, 'seconds') / sessions)} on average`
      : 'No session has ended yet';
  return { title: 'Session length', series: ['Sessions'], columns, unit: '', summary };
}

/** A day's players can come back only once it is over, so the latest days would drag the overall rate down. */
function returnsPlot(days: DayOfPlay[]): Plot {
  const columns = days.map((day, index) => {
    const age = days.length - 1 - index;
    if (day.newPlayers === 0) return dayColumn(day, [0, 0], 'no new players');
    if (age === 0) return dayColumn(day, [0, 0], 'too early to tell');
    const [nextDay, inWeek] = [percent(day.returned, day.newPlayers), percent(day.returnedInWeek, day.newPlayers)];
    const text = `of ${COUNT.format(day.newPlayers)} new, ${nextDay}% next day, ${inWeek}% in a week${age <= DAYS_IN_WEEK ? ' so far' : ''}`;
    return dayColumn(day, [nextDay, inWeek - nextDay], text);
  });
  const settled = days.slice(0, -2);
  const arrivals = total(settled, 'newPlayers');
  const summary =
    arrivals > 0
      ? `${percent(total(settled, 'returned'), arrivals)}% of new players came back the next day`
      : 'Too early to tell';
  return { title: 'Return rate', series: ['Next day', 'In a week'], columns, unit: '%', summary };
}

function errorsPlot(days: DayOfPlay[]): Plot {
  const columns = days.map((day) => dayColumn(day, [day.scriptErrors], countOf(day.scriptErrors, 'error')));
  const summary = `${countOf(total(days, 'scriptErrors'), 'error')} in all`;
  return { title: 'Script errors', series: ['Errors'], columns, unit: '', summary };
}

export function plotsOf(analytics: Analytics): Plot[] {
  const { days } = analytics;
  return [playersPlot(days), sessionsPlot(analytics), returnsPlot(days), errorsPlot(days)];
}
