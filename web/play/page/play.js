// The play page. This file is a template, which joins the parts into one script.
//
// The page keeps no game of its own. It shows what the server says, and each button carries the order that it sends.

"use strict";
(() => {
{% include "play/page/dom.js" %}
{% include "play/page/server.js" %}
{% include "play/page/parts.js" %}
{% include "play/page/news.js" %}
{% include "play/page/subjects.js" %}
{% include "play/page/advances.js" %}
{% include "play/page/marshal.js" %}
{% include "play/page/briefing.js" %}
{% include "play/page/pages.js" %}
{% include "play/page/frame.js" %}
{% include "play/page/flow.js" %}
{% include "play/page/input.js" %}
window.play = { map }; // for tests
start();
})();
