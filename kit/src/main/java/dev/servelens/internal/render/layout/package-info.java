/** What screens and paper share: the room that text needs, and the order of a printed document. */
package dev.servelens.internal.render.layout;
