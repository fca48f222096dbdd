// Shows a moment of a Replay on the two pictures that hopsort drew: the topology and the wire diagram.
/* global svg, INK, MISSING */
/* exported KeyLooks, TopologyView, DiagramView */
'use strict';

class KeyLooks {
  /** `texts` has the text of each rank. Long keys go by their rank, from 1. */
  constructor(texts) {
    this.texts = texts;
    this.showsRanks = texts.some((text) => text.length > 4);
  }

  label(rank) {
    if (rank === MISSING) return '∞';
    return this.showsRanks ? String(rank + 1) : this.texts[rank];
  }

  /** From a light green for the smallest key to a dark blue for the largest. */
  colours(block) {
    const keys = block.filter((rank) => rank !== MISSING);
    if (keys.length === 0) return { fill: '#e4e7eb', ink: INK };
    const part = keys[Math.floor(keys.length / 2)] / Math.max(1, this.texts.length - 1);
    return { fill: `hsl(${150 + 95 * part}, 58%, ${86 - 56 * part}%)`, ink: part > 0.64 ? '#fff' : '#000' };
  }
}

/** A key in a disc of radius 16, or a block in a square with its first and its last key. */
class Token {
  constructor(parent, looks, isBlock) {
    this.looks = looks;
    this.shape = svg('rect', { x: -16, y: -16, width: 32, height: 32, rx: isBlock ? 6 : 16, stroke: INK });
    this.lines = (isBlock ? [-2, 11] : [5]).map((y) => svg('text', { y }));
    this.tip = svg('title');
    this.element = svg('g', { 'text-anchor': 'middle', 'font-weight': 'bold' }, this.shape, ...this.lines, this.tip);
    parent.append(this.element);
  }

  show(block, { x, y }, scale = 1, opacity = 1) {
    this.element.setAttribute('transform', `translate(${x} ${y}) scale(${scale})`);
    this.element.setAttribute('opacity', opacity);
    this.element.removeAttribute('display');
    if (block === this.block) return;
    this.block = block;
    const { fill, ink } = this.looks.colours(block);
    this.shape.setAttribute('fill', fill);
    const ends = this.lines.length === 1 ? block : [block[0], block[block.length - 1]];
    this.lines.forEach((line, i) => {
      line.textContent = this.looks.label(ends[i]);
      line.setAttribute('fill', ink);
      line.setAttribute('font-size', Math.min(ends.length > 1 ? 12 : 16, 46 / line.textContent.length));
    });
    this.tip.textContent = ends.map((rank) => (rank === MISSING ? 'no key' : this.looks.texts[rank])).join(' to ');
  }

  hide() {
    this.element.setAttribute('display', 'none');
  }
}

function addTokens(picture, replay, looks) {
  const group = picture.appendChild(svg('g'));
  return replay.first.blocks.map(() => new Token(group, looks, replay.keysPerWire > 1));
}

/** Numbers the messages that share a node, from `first`. */
function seatsAt(nodes, first) {
  const taken = new Map();
  return nodes.map((node) => taken.set(node, (taken.get(node) || 0) + 1).get(node) - 1 + first);
}

/** Seat 0 is the node itself, and the others wind around it. */
function seatOffset(seat) {
  const [radius, angle] = [seat === 0 ? 0 : 21 + seat, 0.85 * seat - 1.6];
  return { x: radius * Math.cos(angle), y: radius * Math.sin(angle) };
}

class TopologyView {
  constructor(picture, replay, looks) {
    picture.classList.add('has-keys');
    this.places = [...picture.querySelectorAll('.nodes > g')].map((node) => {
      const { e, f } = node.transform.baseVal.getItem(0).matrix;
      return { x: e, y: f };
    });
    this.links = new Map([...picture.querySelectorAll('[data-link]')].map((path) => [path.dataset.link, path]));
    this.keys = addTokens(picture, replay, looks);
    this.copies = addTokens(picture, replay, looks);
  }

  /** The point at `part` of the way along the drawn link. */
  between(from, to, part) {
    if (from === to || part === 0) return this.places[from];
    const path = this.links.get(`${Math.min(from, to)}-${Math.max(from, to)}`);
    return path.getPointAtLength((from < to ? part : 1 - part) * path.getTotalLength());
  }

  /** Each message's place. In an exchange the nodes keep their own keys, so copies sit beside them. */
  messagePlaces({ routes, isMove }, travelled) {
    const step = Math.floor(travelled);
    const part = (1 - Math.cos(Math.PI * (travelled - step))) / 2;
    const [from, to] = [routes.at[step], routes.at[Math.ceil(travelled)]];
    const [fromSeats, toSeats] = [seatsAt(from, isMove ? 0 : 1), seatsAt(to, isMove || travelled === 0 ? 0 : 1)];
    return from.map((node, message) => {
      const { x, y } = this.between(node, to[message], part);
      const [leaves, reaches] = [seatOffset(step === 0 ? 0 : fromSeats[message]), seatOffset(toSeats[message])];
      const [early, late] = [(1 - part) ** 3, part ** 3];
      return node === to[message]
        ? { x: x + leaves.x + part * (reaches.x - leaves.x), y: y + leaves.y + part * (reaches.y - leaves.y) }
        : { x: x + early * leaves.x + late * reaches.x, y: y + early * leaves.y + late * reaches.y };
    });
  }

  show({ stage, state, travelled, compared }) {
    for (const [node, wire] of state.wireOn) this.keys[wire].show(state.blocks[wire], this.places[node]);
    for (const copy of this.copies) copy.hide();
    if (!stage || compared === 1) return;
    this.messagePlaces(stage, travelled).forEach((place, message) => {
      const wire = stage.before.wireOn.get(stage.routes.starts[message]);
      if (stage.isMove) this.keys[wire].show(state.blocks[wire], place);
      else this.copies[wire].show(stage.before.blocks[wire], place, 0.72, 1 - compared);
    });
  }
}

class DiagramView {
  constructor(picture, replay, looks) {
    this.looks = looks;
    this.scroller = picture.parentElement;
    this.layers = [...picture.querySelectorAll('.layer')];
    this.exchanges = replay.stages.filter(({ isMove }) => !isMove);
    const wires = picture.querySelector('.wires');
    this.heights = [...wires.getAttribute('d').matchAll(/ (\d+)h/g)].map((match) => Number(match[1]));
    this.trails = [];
    this.trailGroup = svg('g', { 'stroke-width': 8 });
    wires.after(this.trailGroup);

    // The keys that the wires hold now stand at their right ends.
    const box = picture.viewBox.baseVal;
    this.right = box.x + box.width + 4;
    box.width += 20;
    this.keys = addTokens(picture, replay, looks);
  }

  /** The wires of one layer in the colours of their keys, which change at the comparators. */
  drawTrail(layer) {
    const { comparators, before, after } = this.exchanges[layer];
    const { x, width } = this.layers[layer].querySelector('rect');
    const [left, right] = [x.baseVal.value, x.baseVal.value + width.baseVal.value];
    const columns = [...this.layers[layer].querySelector('.comparators').getAttribute('d').matchAll(/M(\d+)/g)];
    const turns = new Map(comparators.map((wire, i) => [wire, columns[Math.floor(i / 2)][1]]));
    const piece = (from, y, block) => svg('path', { d: `M${from} ${y}H${right + 0.5}`, stroke: this.looks.colours(block).fill });
    const pieces = this.heights.flatMap((y, wire) =>
      [piece(left, y, before.blocks[wire]), ...(turns.has(wire) ? [piece(turns.get(wire), y, after.blocks[wire])] : [])]);
    return this.trailGroup.appendChild(svg('g', {}, ...pieces));
  }

  show({ stage, state, layersDone }) {
    this.keys.forEach((token, wire) => token.show(state.blocks[wire], { x: this.right, y: this.heights[wire] }, 0.66));
    const current = stage && !stage.isMove ? stage.earlier.layers : -1;
    while (this.trails.length < layersDone) this.trails.push(this.drawTrail(this.trails.length));
    this.trails.forEach((trail, layer) => trail.setAttribute('display', layer < layersDone ? 'inline' : 'none'));
    this.layers.forEach((element, layer) => {
      element.classList.toggle('is-current', layer === current);
      element.classList.toggle('is-ahead', Boolean(stage) && layer >= layersDone && layer !== current);
    });
    if (current < 0 || current === this.followed) return;
    this.followed = current;
    const frame = this.scroller.getBoundingClientRect();
    this.scroller.scrollLeft += this.layers[current].getBoundingClientRect().left - frame.left - frame.width / 2;
  }
}
