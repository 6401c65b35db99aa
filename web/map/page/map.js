// The map that the viewer and the play page share. This file is a template, which joins the parts into one script.
//
//   const map = new GameMap(element, { tooltip, describe(spot, lines) });
//   map.show(scene);
//
// A scene is plain data, as web/scene.py makes it. A place is [x, y], and a plane has an entry for each tile, row by row.
//   width, height, wrap
//   terrain, features, in_sight   planes. Terrain is -1 where unseen, and in_sight is null without fog
//   players                       names by seat, and last the barbarians and the Nomads
//   cities   { at, owner, name, size, walls, capital, rioting, making, defenders, seen }
//   units    { at, owner, type, id, defence, veteran, activity, spent, seen }
// `seen` is the turn of the last sight of something that is now only remembered.
//
// map.mark(name, marks) replaces a layer of marks. Each may have a `colour`: any of CSS, or accent, good, bad or warn.
//   { tile: place }   { area: [x, y, wide, high], dashed }   { plane: (tile) => colour }   { path: places, dashed }
//   { ring: place, dashed, scale }   { burst: place, scale }   { pin: place, text, optional }, left out if optional and in another's way
//
// The events are "pick" (click, tap or Enter), "order" (right click, long press or Shift+Enter) and "hover". Their
// `detail` is the spot that map.at(place) gives, and `via`: mouse, touch or keyboard.

const { GameMap, Art } = (() => {
const PALETTE = {{ palette | tojson }};
{% include "map/page/pen.js" %}
{% include "map/page/glyphs.js" %}
{% include "map/page/land.js" %}
{% include "map/page/pieces.js" %}
{% include "map/page/camera.js" %}
{% include "map/page/painter.js" %}
{% include "map/page/legend.js" %}
{% include "map/page/gestures.js" %}
{% include "map/page/element.js" %}
return { GameMap, Art };
})();
