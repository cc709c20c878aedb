/** Tables from any container as one grid, and the one interpreter that gives a grid meaning. */
package dev.servelens.internal.read.grid;
