/** Models of a study: each setting's effect, the knees, and what the runs cannot tell. */
package dev.servelens.internal.fit;
