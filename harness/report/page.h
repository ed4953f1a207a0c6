/* The files of page/, which the build embeds as strings. */
#pragma once

extern const unsigned char sim_page_html[];
extern const unsigned char sim_page_style[];
extern const unsigned char sim_page_script[];
