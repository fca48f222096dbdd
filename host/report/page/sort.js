// The page of `hopsort sort`.
/* global data, byId, html, grouped, counted, describeOptions, COUNTS, addChart, addTable, barChart, Player */
'use strict';

const { report } = data;

function showTotals() {
  document.title = `${report.network} on ${report.topology}`;
  byId('title').textContent = document.title;
  const keys = counted(report.keys, `${report.type} key`);
  const blocks = report.keys_per_node > 1 ? `, ${grouped(report.keys_per_node)} a node,` : '';
  byId('summary').textContent = [
    `${report.sorted ? 'Sorted' : 'FAILED to sort'} ${keys}${blocks} on ${counted(report.nodes, 'node')}`,
    ...(report.wires < report.nodes ? [counted(report.wires, 'wire')] : []),
    ...(report.partitions ? [counted(data.partition_count, 'partition')] : []),
    ...Object.values(describeOptions(report)),
    ...('estimated_seconds' in report ? [`an estimated ${Number(report.estimated_seconds.toPrecision(3))} s`] : []),
  ].join(' · ');
  for (const [key, meaning] of Object.entries(COUNTS)) {
    byId('totals').append(html('div', { title: meaning }, html('dt', {}, key.replace(/_/g, ' ')),
      html('dd', { 'data-count': key }, grouped(report[key]))));
  }
}

const spanned = (first, last) => (first === last ? grouped(first) : `${grouped(first)} to ${grouped(last)}`);

function showStages() {
  const colours = { exchange: '#2a5db0', move: '#8fc7b5' };
  const width = data.stages_per_bar;
  const bars = report.stages.map(({ kind, steps, hops }, i) => {
    const stages = spanned(i * width, Math.min(data.stage_count, (i + 1) * width) - 1);
    const tip = `stage ${stages}: ${kind}, ${counted(steps, 'step')}, ${counted(hops, 'hop')}`;
    return { first: i * width, value: steps, colour: colours[kind], tip };
  });
  const slowest = Math.max(...bars.map(({ value }) => value));
  const legend = data.stage_count > report.compare_steps ? colours : {};
  addChart(`${counted(data.stage_count, 'stage')}; the slowest takes ${counted(slowest, 'step')}.` +
      (width > 1 ? ` A bar shows the slowest of ${counted(width, 'stage')}.` : ''),
  barChart({ title: 'Steps by stage', xName: 'stage', yName: 'steps', bars, width, legend }));
}

function showLoads() {
  const { width, links, unused } = data.loads;
  const bars = links.map((value, i) => {
    const tip = `${counted(value, 'link')} with ${spanned(i * width, (i + 1) * width - 1)} messages`;
    return { first: i * width, value, colour: '#db532f', tip };
  });
  const all = links.reduce((sum, count) => sum + count);
  const idle = unused > 0 ? `, and ${grouped(unused)} carry none` : '';
  addChart(`${grouped(all)} directed links carry ${grouped(report.hops / all)} messages on average${idle}.`,
    barChart({ title: 'Link loads', xName: 'messages on a link, one way', yName: 'directed links', bars, width }));
  addTable('Busiest links', 'Messages over the whole sort.', ['from', 'to', 'messages'],
    report.busiest_links.map(({ from, to, messages }) => ({ from: `node ${from}`, to: `node ${to}`, messages })));
}

function showPartitions() {
  const rows = report.partitions.map((part) => ({ ...part, nodes: spanned(part.first_node, part.first_node + part.nodes - 1) }));
  const listed = rows.length < data.partition_count ? ` The first ${rows.length} are listed.` : '';
  addTable('Partitions', `What each sort would cost alone.${listed}`,
    ['nodes', 'compare_steps', 'steps', 'word_steps', 'hops', 'max_link_load'], rows);
}

function describePlayer({ looks, replay }) {
  const played = data.player.ranks.length;
  return [
    looks.showsRanks && 'Keys show their rank, and darker is larger.',
    played < report.keys && `The player sorts an evenly spaced sample of ${grouped(played)} keys.`,
    replay.keysPerWire > 1 && 'A square is a sorted block, with its first and its last key.',
    played < replay.keysPerWire * report.wires && '∞ is a place without a key.',
    report.wires < report.nodes && 'Empty nodes only pass messages on.',
    'Space plays, ← and → step, P and N go a stage back or on, F fills the screen.',
  ].filter(Boolean).join(' ');
}

/** The pictures share the width so that they come out equally high. A very long diagram scrolls instead. */
function fitPictures() {
  for (const picture of byId('pictures').querySelectorAll('svg')) {
    const shape = picture.viewBox.baseVal.width / picture.viewBox.baseVal.height;
    picture.parentElement.style.flexGrow = Math.min(2, Math.max(0.8, shape)) * 10;
    if (shape < 3 || picture.parentElement.id !== 'network') continue;
    picture.style.minWidth = `${Math.min(300 * shape, picture.width.baseVal.value)}px`;
  }
}

showTotals();
if (report.hops > 0) {
  showStages();
  showLoads();
}
if (report.partitions) showPartitions();
byId('player').hidden = !byId('topology').firstElementChild;
if (data.player) {
  for (const id of ['controls', 'captions', 'key-list']) byId(id).hidden = false;
  byId('player-note').textContent = describePlayer(new Player(data.player));
}
fitPictures();
