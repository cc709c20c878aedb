/** Writes numbered progress updates. */
package dev.servelens.internal.render.progress;
