// The controls that move through a Replay.
/* global byId, grouped, counted, MISSING, Replay, KeyLooks, TopologyView, DiagramView */
/* exported Player */
'use strict';

const FRAMES_A_SECOND = 1.5;

class Player {
  constructor(playerData) {
    this.replay = new Replay(playerData);
    this.looks = new KeyLooks(playerData.texts);
    this.views = [
      new TopologyView(byId('topology').firstElementChild, this.replay, this.looks),
      new DiagramView(byId('network').firstElementChild, this.replay, this.looks),
    ];
    this.isStill = matchMedia('(prefers-reduced-motion: reduce)').matches;
    this.frame = 0;
    this.goal = 0;
    byId('position').max = this.replay.frames;
    this.listen();
    // A link such as sort.html#40 opens at that frame.
    this.jump(Number(location.hash.slice(1)) || 0);
  }

  listen() {
    const { stages, frames } = this.replay;
    const fullScreen = () => (document.fullscreenElement ? document.exitFullscreen() : byId('player').requestFullscreen());
    const buttons = {
      start: () => this.jump(0),
      back: () => this.step(-1),
      play: () => this.toggle(),
      forward: () => this.step(1),
      end: () => this.jump(frames),
      'full-screen': fullScreen,
    };
    for (const [id, action] of Object.entries(buttons)) byId(id).addEventListener('click', action);
    byId('position').addEventListener('input', (event) => this.jump(Number(event.target.value)));

    const boundaries = [0, ...stages.map(({ endFrame }) => endFrame)];
    const keys = new Map(Object.entries({
      Home: buttons.start,
      ArrowLeft: buttons.back,
      ' ': buttons.play,
      ArrowRight: buttons.forward,
      End: buttons.end,
      f: fullScreen,
      p: () => this.jump(Math.max(0, ...boundaries.filter((frame) => frame < this.frame))),
      n: () => this.jump(Math.min(frames, ...boundaries.filter((frame) => frame > this.frame))),
    }));
    document.addEventListener('keydown', (event) => {
      const isTaken = event.target.closest(event.key === ' ' ? 'button, summary, select' : 'select, .scrolls');
      if (!keys.has(event.key) || isTaken || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      keys.get(event.key)();
    });
  }

  within(frame) {
    return Math.max(0, Math.min(this.replay.frames, frame));
  }

  jump(frame) {
    this.frame = this.within(frame);
    this.head(this.frame, false);
  }

  /** A step that is still under way ends at once, so that quick presses are not lost. */
  step(by) {
    if (!this.isPlaying) this.frame = this.goal;
    this.head(this.within(by > 0 ? Math.floor(this.frame) + 1 : Math.ceil(this.frame) - 1), false);
  }

  toggle() {
    if (this.frame === this.replay.frames && !this.isPlaying) this.frame = 0;
    this.head(this.isPlaying ? this.frame : this.replay.frames, !this.isPlaying);
  }

  /** Animates towards a frame. */
  head(goal, isPlaying) {
    cancelAnimationFrame(this.animation);
    this.goal = goal;
    const advance = (seconds) => {
      const stride = seconds * FRAMES_A_SECOND * Number(byId('speed').value);
      this.frame = goal > this.frame ? Math.min(goal, this.frame + stride) : Math.max(goal, this.frame - stride);
      this.isPlaying = isPlaying && this.frame !== goal;
      this.show();
      if (this.frame === goal) return;
      const since = performance.now();
      this.animation = requestAnimationFrame(() => advance(Math.min(0.25, (performance.now() - since) / 1000)));
    };
    advance(0);
  }

  describe({ stage, state, travelled, compared }) {
    if (this.frame === this.replay.frames) return 'Finished';
    if (!stage) return 'Before the first stage';
    const heading = `Stage ${stage.index}, ${stage.isMove ? 'a move' : 'an exchange'}`;
    const things = state.blocks[0].length > 1 ? 'block' : 'key';
    if (compared > 0) return `${heading}: each wire keeps the smaller or the larger ${things === 'key' ? 'key' : 'half'}`;
    const what = stage.isMove ? `${things}s change nodes` : `a copy of each ${things} travels to its partner`;
    return `${heading}: ${what} (step ${Math.ceil(travelled)} of ${stage.routes.steps})`;
  }

  show() {
    const moment = this.replay.at(this.isStill ? Math.floor(this.frame) : this.frame);
    for (const view of this.views) view.show(moment);
    for (const [name, count] of Object.entries(moment.counts)) byId(`played-${name}`).textContent = grouped(count);
    byId('play').textContent = this.isPlaying ? 'Pause' : 'Play';
    byId('position').value = Math.round(this.frame);
    byId('position').setAttribute('aria-valuetext', `after ${counted(moment.counts.steps, 'step')}`);

    // A screen reader would never catch up with a sort that is playing.
    const [caption, words] = [byId('caption'), this.describe(moment)];
    caption.setAttribute('aria-live', this.isPlaying ? 'off' : 'polite');
    if (caption.textContent !== words) caption.textContent = words;
    if (moment.state.blocks === this.listed) return;
    this.listed = moment.state.blocks;
    const ranks = this.listed.flat().filter((rank) => rank !== MISSING);
    byId('keys').textContent = ranks.map((rank) => this.looks.texts[rank]).join(' ');
  }
}
