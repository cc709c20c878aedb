/** Whether a study meets its targets, and up to what load. */
package dev.servelens.internal.judge.check;
