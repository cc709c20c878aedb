/** The engines' own names for settings, and the notations in which people and logs write them. */
package dev.servelens.internal.read.flags;
