/* A simulator with known faults, for measuring the verifier. It shares nothing with the product.
   Usage: dealer KIND FAULT DECKS HANDS SEED CUT BURN, where KIND is cards, totals, winners or counts.
   FAULT is 0 for none, else a place in FAULTS of verifier.py. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FAIR, NO_THIRDS, NO_NATURALS, READS_TOTAL, ALWAYS_0_5, STANDS_ON_5, ROW_4_INVERTED,
       FOUR_V_TEN, THREE_V_EIGHT, ONE_DECK, REPLACEMENT };

static uint64_t state;
static int shoe[416], size, left, fault;

static int below(int bound) {
    uint64_t z = state += 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return (unsigned __int128)(z ^ z >> 31) * bound >> 64;
}

static int draw(void) {
    int at = below(fault == REPLACEMENT ? size : left), card = shoe[at];
    shoe[at] = shoe[--left];
    return shoe[left] = card;
}

static int points(int card) { return card / 4 < 9 ? card / 4 + 1 : 0; }

static int banker_draws(int banker, int third, int player) {
    static const int against[10] = {0x3ff, 0x3ff, 0x3ff, 0x2ff, 0xfc, 0xf0, 0xc0};
    if (third < 0 || fault == ALWAYS_0_5) return banker < 6;
    if (fault == FOUR_V_TEN && banker == 4 && third == 0) return 1;
    if (fault == THREE_V_EIGHT && banker == 3) return 1;
    int draws = against[banker] >> (fault == READS_TOTAL ? player : third) & 1;
    return draws ^ (fault == ROW_4_INVERTED && banker == 4);
}

int main(int count, char **arguments) {
    if (count != 8) return 2;
    char *kind = arguments[1];
    int cards = !strcmp(kind, "cards"), totals = !strcmp(kind, "totals"), letters = !strcmp(kind, "winners");
    int cut = atoi(arguments[6]), burn = atoi(arguments[7]);
    long hands = atol(arguments[4]), shoes = 0, wins[3] = {0};
    fault = atoi(arguments[2]);
    size = 52 * (fault == ONE_DECK ? 1 : atoi(arguments[3]));
    state = strtoull(arguments[5], 0, 10) * 0xd1342543de82ef95;
    for (int at = 0; at < size; at++) shoe[at] = at % 52;
    if (cards) puts("shoe,p1,p2,p3,b1,b2,b3,p_total,b_total,winner");
    if (totals) puts("shoe,p_total,b_total,winner");

    while (hands--) {
        if (left <= cut) {
            if (letters && shoes) putchar('\n');
            shoes++;
            for (left = size; left > size - burn;) draw();
        }
        int card[6] = {0, 0, -1, 0, 0, -1};
        card[0] = draw(), card[3] = draw(), card[1] = draw(), card[4] = draw();
        int player = (points(card[0]) + points(card[1])) % 10, third = -1;
        int banker = (points(card[3]) + points(card[4])) % 10;
        if (fault != NO_THIRDS && (fault == NO_NATURALS || (player < 8 && banker < 8))) {
            if (player < 6 - (fault == STANDS_ON_5)) player = (player + (third = points(card[2] = draw()))) % 10;
            if (banker_draws(banker, third, player)) banker = (banker + points(card[5] = draw())) % 10;
        }
        int winner = banker > player ? 0 : player > banker ? 1 : 2;
        wins[winner]++;
        if (letters) putchar("BPT"[winner]);
        if (!cards && !totals) continue;
        printf("%ld,", shoes);
        for (int slot = 0; cards && slot < 6; slot++) {
            if (card[slot] >= 0) putchar("A23456789TJQK"[card[slot] / 4]), putchar("SHDC"[card[slot] % 4]);
            putchar(',');
        }
        printf("%d,%d,%c\n", player, banker, "BPT"[winner]);
    }
    if (!cards && !totals && !letters) printf("Banker: %ld\nPlayer: %ld\nTie: %ld\n", wins[0], wins[1], wins[2]);
}
