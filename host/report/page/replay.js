// Runs the sort again from the plan's hops: a node compares its keys with the ones that really arrive.
// Time goes in frames: one for each communication step, and one more in an exchange for its comparators.
/* exported Replay, MISSING */
'use strict';

/** Keys are their ranks. This one fills the places that have no key. */
const MISSING = Number.MAX_SAFE_INTEGER;

const ascending = (keys) => keys.sort((a, b) => a - b);

/** A stage's routes, from hops as (step, start node, node reached). `at[t][m]` is message m's node after t steps. */
function readPattern(flatHops) {
  const starts = [...new Set(flatHops.filter((_, i) => i % 3 === 1))];
  const messageOf = new Map(starts.map((start, message) => [start, message]));
  const at = [starts];
  const hopsAfter = [0];
  for (let i = 0; i < flatHops.length; i += 3) {
    const done = flatHops[i] + 1;
    if (done === at.length) at.push([...at[done - 1]]);
    at[done][messageOf.get(flatHops[i + 1])] = flatHops[i + 2];
    hopsAfter[done] = i / 3 + 1;
  }
  return { starts, at, hopsAfter, steps: at.length - 1, ends: at[at.length - 1] };
}

function move({ wireOn, blocks }, { starts, ends }) {
  const moved = new Map(wireOn);
  for (const start of starts) moved.delete(start);
  starts.forEach((start, message) => moved.set(ends[message], wireOn.get(start)));
  return { wireOn: moved, blocks };
}

function exchange({ wireOn, blocks }, { starts, ends }, comparators) {
  const received = new Map(starts.map((start, message) => [wireOn.get(ends[message]), blocks[wireOn.get(start)]]));
  const kept = [...blocks];
  comparators.forEach((wire, i) => {
    const size = blocks[wire].length;
    const merged = ascending([...blocks[wire], ...received.get(wire)]);
    kept[wire] = i % 2 === 0 ? merged.slice(0, size) : merged.slice(size);
  });
  return { wireOn, blocks: kept };
}

class Replay {
  /** A state has the wire on each node (`wireOn`; a spare node has none) and each wire's keys (`blocks`). */
  constructor({ ranks, placement, patterns, stages }) {
    this.keysPerWire = Math.max(1, Math.ceil(ranks.length / placement.length));
    const keyAt = (place) => (place < ranks.length ? ranks[place] : MISSING);
    const blockOf = (wire) => ascending(Array.from({ length: this.keysPerWire }, (_, i) => keyAt(wire * this.keysPerWire + i)));
    const wireOn = new Map(placement.map((node, wire) => [node, wire]));
    let state = { wireOn, blocks: placement.map((_, wire) => blockOf(wire)) };
    this.first = state;
    this.frames = 0;

    const routes = patterns.map(readPattern);
    const done = { steps: 0, hops: 0, comparators: 0, layers: 0 };
    this.stages = stages.map(({ kind, pattern, comparators }, index) => {
      const isMove = kind === 'move';
      const stage = { index, isMove, comparators, routes: routes[pattern], before: state, earlier: { ...done } };
      stage.firstFrame = this.frames;
      state = stage.after = isMove ? move(state, stage.routes) : exchange(state, stage.routes, comparators);
      stage.endFrame = this.frames += stage.routes.steps + (isMove ? 0 : 1);
      done.steps += stage.routes.steps;
      done.hops += stage.routes.hopsAfter[stage.routes.steps];
      done.comparators += comparators.length / 2;
      done.layers += isMove ? 0 : 1;
      return stage;
    });
  }

  /** What is going on after `frame` frames, which need not be whole. Before the start there is no stage. */
  at(frame) {
    const stage = frame > 0 ? this.stages.find(({ endFrame }) => frame <= endFrame) : undefined;
    if (!stage) return { state: this.first, layersDone: 0, counts: { steps: 0, hops: 0, comparators: 0 } };
    const { routes, earlier } = stage;
    const travelled = Math.min(frame - stage.firstFrame, routes.steps);
    const compared = frame - stage.firstFrame - travelled;
    const hasCompared = compared >= 0.5;
    const steps = Math.floor(travelled);
    return {
      stage,
      travelled,
      compared,
      state: hasCompared ? stage.after : stage.before,
      layersDone: earlier.layers + (hasCompared ? 1 : 0),
      counts: {
        steps: earlier.steps + steps,
        hops: earlier.hops + routes.hopsAfter[steps],
        comparators: earlier.comparators + (hasCompared ? stage.comparators.length / 2 : 0),
      },
    };
  }
}
