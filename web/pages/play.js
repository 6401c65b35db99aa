// The play page. This file is a template, which joins the parts into one script.
//
// The page keeps no game of its own. It shows what the server says, and each button carries the order that it sends.

"use strict";
(() => {
{% include "play-parts.js" %}
{% include "play-news.js" %}
{% include "play-subjects.js" %}
{% include "play-pages.js" %}
{% include "play-frame.js" %}
{% include "play-flow.js" %}
{% include "play-input.js" %}
window.play = { map }; // for tests
start();
})();
