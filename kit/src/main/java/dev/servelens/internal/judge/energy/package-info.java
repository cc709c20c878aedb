/** Whether power samples cover a run, the energy that they give, and the cost of its tokens. */
package dev.servelens.internal.judge.energy;
