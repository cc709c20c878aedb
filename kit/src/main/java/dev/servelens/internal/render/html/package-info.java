/** Documents as one offline page, and as fragments for notebook cells. */
package dev.servelens.internal.render.html;
