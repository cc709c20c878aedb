/** What a study's models say: each setting's effect, the knees, and what the runs cannot tell. */
package dev.servelens.internal.model.fit;
