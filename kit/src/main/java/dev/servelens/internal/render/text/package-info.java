/** Documents for a terminal. */
package dev.servelens.internal.render.text;
