// The page of `hopsort compare`.
/* global data, byId, grouped, counted, describeOptions, COUNTS, addChart, addTable, lineChart, rankingChart */
'use strict';

const rows = data.rows.map((cells) => {
  const row = Object.fromEntries(data.columns.map((column, i) => [column, cells[i]]));
  const degree = row.min_degree === row.max_degree ? row.max_degree : `${row.min_degree}–${row.max_degree}`;
  return {
    ...row,
    words: { network: row.network, ...describeOptions(row) },
    degree,
    combine: row.combine ? 'yes' : 'no',
    hops_per_node: row.hops / row.nodes,
  };
});

const distinct = (values) => [...new Set(values)];
const OPTIONS = ['network', 'placement', 'schedule', 'ports', 'combine'];
const varied = OPTIONS.filter((option) => distinct(rows.map((row) => row[option])).length > 1);
const hasOneSize = distinct(rows.map((row) => row.nodes)).length === 1;

/** A sweep changes the last number of a spec; what comes before it names the family. */
function familyOf({ topology }) {
  return hasOneSize || topology.includes('file:') ? topology : topology.replace(/:[\dx]+$/, '');
}

const variantOf = (row) => varied.map((option) => row.words[option]).join(', ');

function seriesOf(key) {
  const [families, variants] = [distinct(rows.map(familyOf)), distinct(rows.map(variantOf))];
  const byName = new Map();
  for (const row of rows) {
    const name = [familyOf(row), variantOf(row)].filter(Boolean).join(', ');
    const [family, variant] = [families.indexOf(familyOf(row)), variants.indexOf(variantOf(row))];
    // With one family, the variants can have the colours too.
    if (!byName.has(name)) byName.set(name, { name, family: families.length > 1 ? family : variant, variant, points: [] });
    byName.get(name).points.push({ nodes: row.nodes, value: row[key], tip: `${row.topology}: ${grouped(row[key])}` });
  }
  for (const { points } of byName.values()) points.sort((a, b) => a.nodes - b.nodes);
  return [...byName.values()];
}

function showComparison() {
  const topologies = distinct(rows.map((row) => row.topology)).length;
  document.title = `${counted(rows.length, 'sort')} on ${topologies} ${topologies === 1 ? 'topology' : 'topologies'}`;
  byId('title').textContent = document.title;
  const shared = OPTIONS.filter((option) => !varied.includes(option)).map((option) => rows[0].words[option]);
  if (hasOneSize) shared.unshift(counted(rows[0].nodes, 'node'));
  if (data.partitions.length > 0) shared.push(`partitions of ${data.partitions.join(', ')} nodes`);
  byId('summary').textContent = shared.join(' · ');

  for (const [key, name, note] of [
    ['steps', 'Steps', 'Communication steps: the time that a sort takes.'],
    ['hops', 'Hops', 'Links crossed by all messages: the traffic.'],
    ['steps_x_links', 'Steps × links', 'Time multiplied by the price of the network. Lower is better.'],
    hasOneSize ? ['word_steps', 'Word steps', 'The time if a link carried one message at a time.']
      : ['hops_per_node', 'Hops a node', 'The traffic, with the size of the machine divided out.'],
  ]) {
    const series = seriesOf(key);
    addChart(note, hasOneSize ? rankingChart(name, series) : lineChart(`${name} against nodes`, name.toLowerCase(), series));
  }
  addTable('All counts', 'Each row is planned in full, hop by hop.',
    ['topology', ...varied, 'nodes', 'links', 'degree', ...Object.keys(COUNTS), 'steps_x_links'],
    rows.map((row) => ({ ...row, degree: String(row.degree) })));
  if (data.skipped_count > 0) {
    const listed = data.skipped.length < data.skipped_count ? ` The first ${data.skipped.length} are listed.` : '';
    addTable('Skipped', `${counted(data.skipped_count, 'combination')} could not be planned.${listed}`, ['reason'],
      data.skipped.map((reason) => ({ reason })));
  }
}

if (rows.length > 0) showComparison();
