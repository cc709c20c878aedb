/** The link to a notebook kernel's display. */
package dev.servelens.internal.render.notebook;
