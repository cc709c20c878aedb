/** What a name or a unit means, in any spelling and in English or Chinese. */
package dev.servelens.internal.vocabulary;
