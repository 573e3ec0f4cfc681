/** What lrr's own modules share. It is no part of the API, and any release may change it. */
package dev.lrr.internal;
