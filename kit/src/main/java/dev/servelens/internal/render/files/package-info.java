/** Writes reports and progress updates into their folders. */
package dev.servelens.internal.render.files;
