/** Why starts and runs failed, and the setting behind it. */
package dev.servelens.internal.diagnose;
