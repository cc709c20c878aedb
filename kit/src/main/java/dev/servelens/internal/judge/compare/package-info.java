/** Whether one set of runs is better than another, or only differs by noise. */
package dev.servelens.internal.judge.compare;
