/* A right simulator for `exact prove`. With an argument it also prints cards, totals and payouts. */

#include <stdio.h>
#include <string.h>

static const char RANKS[] = "A23456789TJQK";
/* By Banker's total: 1 for each value of Player's third card that it draws against. */
static const char *DRAWS[8] = {"1111111111", "1111111111", "1111111111", "1111111101",
                               "0011111100", "0000111100", "0000001100", "0000000000"};
static const char *WINNERS[3] = {"Banker", "Player", "Tie"};
static const char *PAYOUTS[3] = {"0.95,-1,-1", "-1,1,-1", "0,0,8"};

static int value(const char *card) {
    int rank = strchr(RANKS, *card) - RANKS + 1;
    return rank < 10 ? rank : 0;
}

int main(int argc, char **argv) {
    char line[32];
    if (argc > 1)
        puts("player_cards,banker_cards,player_total,banker_total,winner,"
             "payout_banker,payout_player,payout_tie");
    while (fgets(line, sizeof line, stdin)) {
        const char *next = line + 12, *player_third = "", *banker_third = "";
        int player = (value(line) + value(line + 6)) % 10;
        int banker = (value(line + 3) + value(line + 9)) % 10;
        if (player < 8 && banker < 8) {
            int banker_draws = banker < 6;
            if (player < 6) {
                banker_draws = DRAWS[banker][value(next)] == '1';
                player = (player + value(next)) % 10;
                player_third = next - 1;
                next += 3;
            }
            if (banker_draws) {
                banker = (banker + value(next)) % 10;
                banker_third = next - 1;
            }
        }
        int outcome = banker > player ? 0 : player > banker ? 1 : 2;
        if (argc > 1)
            printf("%.2s %.2s%.3s,%.2s %.2s%.3s,%d,%d,%s,%s\n", line, line + 6, player_third,
                   line + 3, line + 9, banker_third, player, banker, WINNERS[outcome],
                   PAYOUTS[outcome]);
        else
            puts(WINNERS[outcome]);
    }
}
